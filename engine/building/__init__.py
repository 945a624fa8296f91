"""A building's pieces, and its file."""
