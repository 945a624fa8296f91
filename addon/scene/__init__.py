"""A building as objects: placing it, reading it back and changing it."""
