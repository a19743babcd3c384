"""The recipe for the weights that the judge ships with."""
