"""The C++ core, as `cpp/bindings` presents it."""

from anyview._core.native import *  # noqa: F403
