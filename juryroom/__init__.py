"""The project: settings, command line, launcher, and whatever needs both apps."""
