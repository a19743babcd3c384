"""What outlives a run. `docs/formats.md` describes each format; every one carries a version."""
