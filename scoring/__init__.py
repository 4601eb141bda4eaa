"""Reading, scoring and statistics for evaluation campaigns, with no server or database."""
