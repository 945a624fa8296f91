"""The places where pieces may stand, and the order in which they are filled."""
