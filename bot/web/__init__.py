"""The owner's pages, and the API that they and scripts share."""
