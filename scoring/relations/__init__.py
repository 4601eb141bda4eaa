"""The parts of the `relations` kind."""
