"""campaign.toml: a whole campaign described in one file."""
