"""The routes under /api, one module to a subject."""
