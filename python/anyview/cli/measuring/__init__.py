"""Measurements of this machine, on the mannequin, which need no data."""
