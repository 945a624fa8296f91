"""Edits to a building that stands: regenerate, complete, add a storey, grow a wing. Kept pieces never change."""
