"""From a room's sides to the boxes that its furniture has to heed."""

from cmath import phase
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np

from ..catalogue.furniture import WALL_GAP
from .boxes import boxes, joined
from .faces import REACHED, Face
from .sides import PARTITION_FACE, Side

DADO = 1.08  # metres: the top of panelling
HEADROOM, UNDER_JOISTS = 2.05, 0.15
TALL = 1.25  # what is higher may not stand before a window
_BENT_DOOR = 1.45  # the most that a round or tapered plan widens a partition's door
_GENTLE = 0.5  # radians through which a wall may turn, and still have things hung on it
_BELOW, _ABOVE = -1.0, 99.0
_BEFORE_A_DOOR, _BEFORE_A_STAIR, _BEFORE_A_WINDOW = 0.94, 1.6, 0.5


def _unit(way: complex) -> complex:
    return way / abs(way)


def _merged(segments: list[tuple[complex, complex]]) -> list[tuple[complex, complex]]:
    """Those that follow each other in a straight line become one."""
    following: dict[complex, list[complex]] = defaultdict(list)
    for start, end in segments:
        following[start].append(end)
    done, found = set(), []
    for start, end in sorted(segments, key=lambda pair: (pair[0] / _unit(pair[1] - pair[0])).real):
        if (start, end) in done:
            continue
        while onward := [each for each in following[end] if abs(_unit(each - end) - _unit(end - start)) < 0.004]:
            done.add((end, onward[0]))
            end = onward[0]
        found.append((start, end))
    return found


def _behind(segments: list[tuple[complex, complex]], face: float, proud: float, high: float, past: float) -> np.ndarray:
    """Walls that run on `past` their ends, as the post at a corner does."""
    starts, ends = np.array(segments, complex).reshape(-1, 2).T
    inward, half = 1j * (ends - starts) / abs(ends - starts), max(face, 0.02)
    return boxes(
        (starts + ends) / 2 + inward * (proud - half), inward, half, abs(ends - starts) / 2 + past, _BELOW, high
    )


class Survey:
    """Gathers one room's sides."""

    def __init__(self) -> None:
        self.segments: dict[tuple[float, str], list[tuple[complex, complex]]] = defaultdict(list)
        self.boxes: dict[str, list[np.ndarray]] = defaultdict(list)

    def _before(
        self, name: str, at: complex, inward: complex, depths: tuple[float, float], half: float, z: tuple[float, float]
    ) -> None:
        self.boxes[name].append(boxes(at + inward * sum(depths) / 2, inward, (depths[1] - depths[0]) / 2, half, *z))

    def add(self, side: Side, turn: int, face: Face) -> None:
        points = face.points
        is_walled = side.kind in ("wall", "window", "door")
        # A bent wall's door or window is not where it would be in a straight one.
        is_gentle = (
            side.kind == "wall" and abs(phase((points[-1] - points[-2]) / (points[1] - points[0] or 1))) < _GENTLE
        )
        bears = side.smooth and not face.leans and (len(points) == 2 or is_gentle)
        grade = "bearing" if bears else "wall" if is_walled else "edge"
        self.segments[side.face, grade] += [pair for pair in pairwise(points) if pair[0] != pair[1]]
        chord, middle = points[-1] - points[0], (points[len(points) // 2] + points[(len(points) - 1) // 2]) / 2
        if abs(chord) < 0.05:
            return
        inward, half = 1j * _unit(chord), abs(chord) / 2
        # A curved wall's opening is as far in as its chord.
        bow = max(((points[0] - middle) / inward).real, 0) * min(1, (side.half_width / half) ** 2 or 1)
        shift = side.offset * chord / 2 * (1 if turn in (0, 3) else -1)
        if face.overhead:
            self._before("solids", middle, inward, (0, face.overhead + bow + WALL_GAP), half, (REACHED, _ABOVE))
        if side.kind == "window":
            self._before(
                "daylight", middle + shift, inward, (0, _BEFORE_A_WINDOW + bow), side.half_width, (TALL, _ABOVE)
            )
            if side.deep or face.leans or len(points) > 2:
                self._before("solids", middle + shift, inward, (0, 0.11 + bow), side.half_width, (0.4, _ABOVE))
            if side.drape and grade == "bearing" and len(points) == 2:
                self._before("drapes", middle, inward, (WALL_GAP, WALL_GAP + 0.09), side.drape[0], side.drape[1:])
        elif side.kind == "door":
            # Whichever way it opens, since that turns on the purpose of the next room.
            stretch = _BENT_DOOR if side.face <= PARTITION_FACE and (face.leans or len(points) > 2) else 1
            depth, wide = max(_BEFORE_A_DOOR, stretch * side.swing - side.face + 0.01), stretch * side.half_width + 0.1
            self._before("clear", middle + shift, inward, (0, depth + bow), wide, (0.01, side.head))
            self._before("ways", middle + shift * 0.6, inward, (0.44 + bow, 0.56 + bow), 0.15, (0, 1))
        elif side.kind in ("open", "stair"):
            is_stair = side.kind == "stair"
            depth, wide = (_BEFORE_A_STAIR, half) if is_stair else (_BEFORE_A_DOOR, 0.6)
            self._before("clear", middle, inward, (0, depth + bow), wide, (0.01, HEADROOM))
            for along in (-0.2, 0.2) if is_stair else (0,):
                self._before("ways", middle + along * chord, inward, (0.44 + bow, 0.6 + bow), 0.15, (0, 1))

    def add_post(self, at: complex, half: float) -> None:
        self.boxes["solids"].append(boxes(at, 1 + 0j, half + WALL_GAP, half + WALL_GAP, _BELOW, _ABOVE))

    def parts(self) -> dict[str, Any]:
        outline, backed = [], []
        for (face, grade), segments in self.segments.items():
            outline += (runs := _merged(segments))
            self.boxes["solids"].append(_behind(runs, face, 0, _ABOVE, face))
            self.boxes["solids"].append(_behind(runs, face, WALL_GAP, DADO, face + WALL_GAP))
            self.boxes["bearing"] += [_behind(runs, face, 0, _ABOVE, 0)] * (grade == "bearing")
            backed += segments * (grade != "edge")
        found = {
            name: joined(self.boxes[name]) for name in ("solids", "bearing", "clear", "daylight", "ways", "drapes")
        }
        return found | {
            "outline": np.array(outline, complex).reshape(-1, 2),
            "runs": np.array(_merged(backed), complex).reshape(-1, 2),
        }
