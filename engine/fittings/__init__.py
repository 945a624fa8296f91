"""Structural parts that a brief counts and places, and that a type brings: they take their slots by rule."""
