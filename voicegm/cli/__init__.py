"""The commands. Only here are real devices put together."""
