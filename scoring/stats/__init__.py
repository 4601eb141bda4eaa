"""Agreement between judges, the judging queue and what a sample says about each system."""
