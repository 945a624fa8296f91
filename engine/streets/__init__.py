"""Many buildings at once: a street along curves, or a district from a map."""
