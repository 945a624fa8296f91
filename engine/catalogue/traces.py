"""The dressing that conditions bring."""

from .piece_class import PieceClass

TRACES: tuple[PieceClass, ...] = ()
