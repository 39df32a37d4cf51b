"""The conversation that turns what a person says into a request."""
