"""The form of a roof, for the second opinion: from the directions that its faces look in."""

from collections import Counter

import numpy as np
from brief_measures import Measures, normals_of

from mansard.engine.catalogue import IS_ROOF, Tag
from mansard.engine.massing import Block


def _has_teeth(faces: np.ndarray, normals: np.ndarray, areas: np.ndarray) -> bool:
    """Most of it falls one way, and not in one plane: it starts again from the top."""
    if not len(faces):
        return False
    way = normals[areas.argmax()]
    along = normals[:, :2] @ way[:2] > 0.95 * np.linalg.norm(normals[:, :2], axis=1) * np.linalg.norm(way[:2])
    planes = faces[along].mean(axis=1) @ way
    return bool(areas[along].sum() > 0.6 * areas.sum() and np.ptp(planes) > 0.8)


def roof_forms(built: Measures, block: Block) -> set[str]:
    """The forms that its slopes fit."""
    chosen = IS_ROOF[built.pieces.classes] & built.on(block) & (built.places[:, 2] > block.storeys)
    x, y = (
        np.rint(built.places[:, :2] - built.cells.window[:2])
        .astype(int)
        .clip(0, np.subtract(built.cells.window.plan, 1))
        .T
    )
    faces = built.triangles(chosen & (built.cells.storeys[x, y] == block.storeys), "roof")
    normals, areas = normals_of(faces)
    if not len(faces):
        return {"flat"}
    if (
        np.abs(normals[:, 2]) @ areas
        < 0.4 * (built.cells.storeys[built.cells.window.area(block)] == block.storeys).sum() * built.grid.bay**2
    ):
        return {"flat"}
    normals = normals * np.sign(normals[:, 2:] + 1e-9)
    seen = (areas > 0.02) & (normals[:, 2] > 0.03) & (normals[:, 2] < 0.998)

    def common(degrees: np.ndarray, step: float, least: float) -> list[int]:
        shares = Counter[int]()
        for each, area in zip(np.rint(degrees[seen] / step).astype(int).tolist(), areas[seen].tolist(), strict=True):
            shares[each % round(360 / step)] += area / areas[seen].sum()
        return [each for each, share in shares.items() if share > least]

    bearings = np.degrees(np.arctan2(normals[:, 1], normals[:, 0]))
    ways, main_ways = common(bearings, 15, 0.015), common(bearings, 15, 0.08)  # without the caps of its verges
    slopes = common(np.degrees(np.arccos(normals[:, 2].clip(max=1))), 8, 0.05)
    heights, upward = faces[seen, :, 2].mean(axis=1), normals[seen, 2]
    # Flatter toward its top.
    bulges = seen.sum() > 1 and np.cov(heights, upward, aweights=areas[seen])[0, 1] > 0.02
    forms = {
        "pitched": True,
        "gabled": not bulges and bool((built.having(Tag.GABLE) & built.on(block)).any() or len(ways) == 2),
        "hipped": len(ways) >= 3,
        "mansard": len(ways) >= 2
        and max(slopes, default=0) >= 6
        and np.ptp(faces[..., 2]) < 2.2 * built.grid.storeys[0],
        "gambrel": bulges,
        "barrel": bulges and len(slopes) >= 3,
        "shed": len(main_ways) <= 2 and not any((way + 12) % 24 in main_ways for way in main_ways),
        "sawtooth": _has_teeth(faces[seen], normals[seen], areas[seen]),
        "conical": len(ways) >= 6 and len(slopes) <= 2,
        "dome": bulges and len(ways) >= 4 and len(slopes) >= 3,
        "onion": len(ways) >= 4 and len(slopes) >= 3 and np.ptp(faces[..., 2]) > 0.65 * np.ptp(faces[..., 0]),
        "tiered": not bulges and (block.storeys == 1 or any("skirt" in name for name in built.names)),
    }
    return {form for form, fits in forms.items() if fits}
