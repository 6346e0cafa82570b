"""The 1€ filter (Casiez, Roussel and Vogel, 2012): smooths what is slow, follows what is fast."""

import math
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

Values = NDArray[np.floating[Any]]


@dataclass(frozen=True)
class OneEuro:
    """The cutoff is `min_cutoff + beta * speed` in hertz, with the speed itself smoothed."""

    min_cutoff: float
    beta: float
    speed_cutoff: float = 1.0

    def both_ways(self, values: Values, times: Values) -> Values:
        """The mean of a forward and a backward pass, whose lags cancel."""
        forward, backward = RunningFilter(self), RunningFilter(self)
        result = np.array([forward(value, time) for value, time in zip(values, times, strict=True)])
        for index in reversed(range(len(values))):
            result[index] += backward(values[index], times[index])
        return result / 2


class RunningFilter:
    """Filters one signal, forward or backward in time. Without settings it changes nothing."""

    def __init__(self, settings: OneEuro | None) -> None:
        self._settings = settings
        self._last: tuple[float, Values, Values, Values] | None = None

    def __call__(self, value: Values, seconds: float, scale: float = 1.0) -> Values:
        """The filtered value; speeds are measured in units of `scale` a second."""
        if self._settings is None:
            return value
        smooth, speed = value, np.zeros_like(value)
        if self._last is not None:
            before, raw, smooth, speed = self._last
            step = max(abs(float(seconds) - before), 1e-6)
            new_speed = (value - raw) / (step * scale)
            speed = speed + _weight(self._settings.speed_cutoff, step) * (new_speed - speed)
            cutoff = self._settings.min_cutoff + self._settings.beta * np.abs(speed)
            smooth = smooth + _weight(cutoff, step) * (value - smooth)
        self._last = (float(seconds), value, smooth, speed)
        return smooth


def _weight(cutoff: Any, step: float) -> Any:
    turn = 2 * math.pi * step * cutoff
    return turn / (turn + 1)
