"""What a type's recipe is drawn with."""

from .porches import Porches
from .ranges import Ranges
from .towers import Towers


class Plan(Ranges, Towers, Porches):
    """Every move. A recipe begins with one that sets the frame, as `core`, `ring`, `row` and `tiers` do."""
