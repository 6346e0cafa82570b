"""The errors that bad input raises."""


class InputError(ValueError):
    """A clip, file, label or setting that cannot be used. The message names the cause."""


class NoPersonError(InputError):
    """A video or clip with nobody in it."""


class SetupError(InputError):
    """No video can be handled at all, whichever one is given."""
