"""Scales, keys, chords, numerals and progressions."""
