"""Errors, limits, cores, safe writing and array types. Nothing here knows about bodies."""
