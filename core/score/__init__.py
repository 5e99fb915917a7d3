"""Whole scores and their harmonic analysis."""
