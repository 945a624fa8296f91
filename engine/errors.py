"""The one exception that interfaces show to users as a message."""


class MansardError(Exception):
    """Bad input. The message names the cause and stands on its own."""
