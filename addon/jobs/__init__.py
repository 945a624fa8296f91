"""Long work, in steps or in another process."""
