"""Hearing a recording again."""
