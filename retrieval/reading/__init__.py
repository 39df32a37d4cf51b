"""The bytes of a file, in any supported format, to clean paragraphs with their pages."""
