"""Measurements of voicegm on real speech in simulated rooms."""
