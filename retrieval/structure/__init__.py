"""Paragraphs to sections with locators, and what a document says about itself."""
