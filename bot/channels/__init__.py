"""One folder per service. An adapter only translates."""
