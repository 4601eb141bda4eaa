"""Corpora: text extraction, the word index and concordances."""
