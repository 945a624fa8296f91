"""Plinths, posts and steps. They hang from z = 0, by the drops in their bend, and +x is outdoors."""
