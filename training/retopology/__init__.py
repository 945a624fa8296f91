"""The data and the training of the weaver."""
