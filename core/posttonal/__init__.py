"""Pitch-class sets, set classes and twelve-tone rows."""
