"""What pages and reports say of a track, as document blocks."""
