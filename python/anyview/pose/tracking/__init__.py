"""Finds people in frames, follows them, and steadies their skeletons."""
