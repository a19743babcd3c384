"""Typed play, and what a terminal shows of any game."""
