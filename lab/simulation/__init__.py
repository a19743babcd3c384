"""Rooms, tables and players that stand in for real ones."""
