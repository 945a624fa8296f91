"""The transformer, and the three networks built on it: text, massing and pieces."""
