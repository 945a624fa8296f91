"""Buildings, their checks, and the generators. Needs only NumPy."""
