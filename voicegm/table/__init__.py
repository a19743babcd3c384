"""The plain data that all parts share."""
