"""From a prompt or a blockout to a checked building."""
