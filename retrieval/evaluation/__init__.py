"""Measuring search and answers on labelled questions."""
