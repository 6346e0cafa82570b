"""Gets networks from weight files, and runs them on the CPU or a GPU."""
