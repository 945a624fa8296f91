"""Training the prompt reader."""
