"""People, campaigns, corpora, tracks, uploaded lists, jobs and results."""
