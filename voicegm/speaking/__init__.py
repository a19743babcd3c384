"""Sentences and signals in, samples out. Knows no game."""
