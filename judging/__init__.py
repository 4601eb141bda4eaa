"""Panels of judges, the items lent to them and their judgments."""
