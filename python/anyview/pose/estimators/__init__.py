"""The pose models: each finds people in a picture and places their joints."""

# Importing an estimator registers it under its name.
from anyview.pose.estimators import blazepose, vnect

__all__ = ["blazepose", "vnect"]
