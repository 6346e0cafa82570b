"""Plain NumPy and SciPy versions of the kernels: test oracles and benchmark baselines."""
