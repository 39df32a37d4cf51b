"""Chunks with their vectors and keyword index: in SQLite, or in PostgreSQL with pgvector."""
