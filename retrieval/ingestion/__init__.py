"""Bringing files into the library, and keeping it in step with them."""
