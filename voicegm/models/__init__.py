"""Finding, checking, downloading and running a model."""
