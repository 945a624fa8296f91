"""Furniture, in rustic, period, modern and science-fiction sets."""
