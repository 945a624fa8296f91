"""What hangs on a building, or stands beside it."""

from .piece_class import PieceClass

DRESSING: tuple[PieceClass, ...] = ()
