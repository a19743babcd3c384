"""Makes the English recogniser: `python -m lab.training.recogniser`."""
