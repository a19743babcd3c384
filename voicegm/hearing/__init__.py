"""Samples in, verdicts out. Knows no game."""
