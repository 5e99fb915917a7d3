"""Fits core/score/weights.npz. See docs/score-analysis.md."""
