"""The end of an edit to a building that stands on uneven ground."""

from dataclasses import replace

import numpy as np

from ..pipeline.results import Edit, EditSteps
from ..site.fitting import fitting_to_ground


def with_ways_in(edit: Edit, held: np.ndarray) -> EditSteps:
    """A new door may face a bank or a drop, and then another takes over. `held` masks the old pieces that must stay.

    Its report is of a walk from the real land.
    """
    locked = np.append(held[edit.kept], np.zeros(len(edit.added), bool))
    fitted = yield from fitting_to_ground(edit.building, None, locked=locked)
    kept = edit.kept[fitted.kept[fitted.kept < len(edit.kept)]]
    return replace(edit, building=fitted.building, report=fitted.report, kept=kept, removed=len(held) - len(kept))
