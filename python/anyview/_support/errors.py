"""The errors that bad input raises."""

from anyview._support.urls import hide_secrets


class InputError(ValueError):
    """A clip, file, label or setting that cannot be used. The message names the cause."""

    def __init__(self, message: object = "") -> None:
        super().__init__(hide_secrets(str(message)))


class NoPersonError(InputError):
    """A video or clip with nobody in it."""


class SetupError(InputError):
    """No video can be handled at all, whichever one is given."""
