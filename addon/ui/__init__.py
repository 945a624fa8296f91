"""Panels, buttons and their settings."""
