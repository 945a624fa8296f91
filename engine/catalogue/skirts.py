"""The eaves of a tiered roof's lower tiers."""

from .piece_class import PieceClass

SKIRTS: tuple[PieceClass, ...] = ()
