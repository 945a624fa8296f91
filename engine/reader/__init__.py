"""From the words of a prompt to a brief. See docs/reader.md."""

from .reading import read_brief

__all__ = ["read_brief"]
