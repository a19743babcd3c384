"""Saying and asking, and the commands and wishes that work at every moment."""
