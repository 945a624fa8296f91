"""What is asked for is large enough to be seen, and nothing hides it from the street."""

import numpy as np

from ..brief.document import Brief
from ..catalogue import CLASS_INDEX
from ..catalogue.dressing import ENTRIES
from .options import Option
from .plot import TOWARD_VIEWER, Plot
from .space import ROOM, Item, Taken, boxes_of_items

_HOUSE = 11  # metres, beside which a prop has its own size
_SIZES = {"small": (0.75,), "large": (2.1, 1.7, 1.3)}
_ASKED = (1.3,)
_SMALL_THING = 3.5  # metres
_SIGHT = np.arange(1.0, 12.0, 1.2)  # metres toward the viewer
_HIDING = Taken.DRESSING | Taken.BODY


def _keeps_its_size(option: Option) -> bool:
    """As a car or a bench does."""
    return ENTRIES[option.name].place == "floor" and option.swells == 1 and not option.grows


def scales_for(plot: Plot, option: Option, part: Brief) -> tuple[float, ...]:
    """To try in turn."""
    entry, is_asked = ENTRIES[option.name], not part.get("usual")
    is_small = np.ptp(ROOM[CLASS_INDEX[option.name]], axis=1).max() < _SMALL_THING if entry.rigid else False
    is_stressed = is_asked and is_small and not _keeps_its_size(option) and not option.fitted
    scale = min(plot.growth, 1.5) if option.grows else 1.0
    swells = max(option.swells, 1.5 * is_stressed)
    scale *= float(np.clip((np.ptp(plot.bounds, axis=0).max() / _HOUSE) ** 0.7, 1, swells))
    if option.towering:
        height = np.ptp(plot.bounds[:, 2]) * option.towering
        scale = float(np.clip(height / ROOM[CLASS_INDEX[option.name], 2, 1], 0.6, 1.5))
    more = (
        _SIZES.get(part.get("size", ""), _ASKED * bool(is_stressed and (entry.place != "floor" or scale < 1.3)))
        if entry.rigid
        else ()
    )
    more = more[-1:] if not is_small or _keeps_its_size(option) or option.fitted else more
    wanted = [factor * scale * option.scales[0] for factor in more] + [scale * each for each in option.scales]
    wanted += [each for each in option.scales if swells > option.swells]
    return tuple(dict.fromkeys(round(each, 2) for each in wanted))


def _sight(plot: Plot, item: Item) -> np.ndarray:
    """Small boxes on the line from its middle to someone at the front right."""
    box = boxes_of_items([item], plot.face)[0]
    start = box.mean(axis=0) + TOWARD_VIEWER * min(np.ptp(box, axis=0)[:2] / 2 / TOWARD_VIEWER[:2])
    return (start + np.outer(_SIGHT, TOWARD_VIEWER))[:, None] + np.array([[-0.3], [0.3]])


def is_in_sight(plot: Plot, item: Item) -> bool:
    return bool(plot.space.is_clear(_sight(plot, item), ~_HIDING).all())


def keep_in_sight(plot: Plot, item: Item) -> None:
    plot.space.take(_sight(plot, item), Taken.VIEW)
