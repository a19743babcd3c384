"""An offline game master that families play with by voice alone."""

__version__ = "0.1.0"
