"""Spelled notes, pitches and intervals."""
