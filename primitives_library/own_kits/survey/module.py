"""A kit's module: how wide and high its walls are, and which way they face."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from ..specimen import Specimen

THIN = 0.3  # of its width, that a wall is thick at most
_SAME = 0.03
_NAMED = 4  # the votes of a mesh that is called a wall


class Module(NamedTuple):
    cell: float
    storey: float
    solid: bool = False  # its walls are the faces of whole blocks
    turn: int = 0  # that brings the outside of a wall to +x, and so of what was modelled in place on one
    line: float = 0.0  # the x of a wall's grid line, once it is turned
    body: tuple[float, float] = (0, 0)  # the x of its back and front, from that line

    def snapped(self, value: float, within: float = 0.06) -> float | None:
        """The nearest half cell, if that is so near in cells."""
        nearest = round(2 * value / self.cell) * self.cell / 2
        return nearest if abs(nearest - value) <= within * self.cell else None

    def foot_of(self, specimen: Specimen) -> float:
        """Its pivot's height, where only a little hangs below that."""
        low, high = specimen.bounds[:, 2]
        return 0.0 if -0.25 * (high - low) < low < 0.02 * self.storey else float(low)


def upright(specimen: Specimen) -> tuple[Specimen, int]:
    """With its thinner side along x, and the turn that took."""
    turn = int(specimen.size[1] < specimen.size[0])
    return specimen.posed(turn), turn


def _main_height(wall: Specimen) -> float:
    """A beam along its top may reach into the next storey, but one of its two great faces does not."""
    great = np.abs(wall.normals[:, 0]) > 0.2 * wall.size[1] * wall.size[2]
    tops = wall.corners[great, :, 2].max(axis=1, initial=-np.inf) - wall.bounds[0, 2]
    return float(tops[tops > 0.9 * wall.size[2]].min(initial=wall.size[2]))


def _as_panel(specimen: Specimen) -> tuple[float, float] | None:
    panel = upright(specimen)[0]
    thickness, width, height = panel.size
    if not (thickness <= THIN * width and 0.45 * width < height < 3.2 * width):
        return None
    filled = panel.front(pixels=12).filled
    return (width, height) if filled[:, -1].all() and filled[[0, -1]].all() and filled.mean() > 0.5 else None


def _as_block(specimen: Specimen) -> tuple[float, float] | None:
    """One that can be stacked. Its width is taken above any plinth."""
    depth, width, height = specimen.size
    if abs(depth - width) > 0.1 * width or not 0.7 * width < height < 1.7 * width:
        return None
    top, front = specimen.top(), specimen.front()
    if top.filled.mean() < 0.85 or (top.depths > specimen.bounds[1, 2] - 0.01 * height).mean() < 0.7:
        return None
    shaft = specimen.corners[specimen.corners[..., 2] > specimen.bounds[0, 2] + 0.6 * height]
    return (float(np.ptp(shaft[:, 1])), height) if front.filled.mean() > 0.85 else None


def _vote(specimens: Sequence[Specimen], sizes: list[tuple[float, float] | None]) -> tuple[float, list[Specimen]]:
    """The votes for the commonest size, and the meshes that have it. Of two as common, the larger wins."""
    voters = [(each, size) for each, size in zip(specimens, sizes, strict=True) if size]
    if not voters:
        return 0, []
    logs = np.log([size for _, size in voters])
    weights = np.array([_NAMED if each.says("wall") else not each.says("door window") for each, _ in voters], float)
    alike = (np.abs(logs[:, None] - logs) < _SAME).all(axis=2)
    votes = alike @ (weights + 0.01)
    best = np.lexsort((logs.sum(axis=1), votes.round(3)))[-1]
    return float(votes[best]), [voters[each][0] for each in np.flatnonzero(alike[best])]


def line_of(wall: Specimen, module: Module) -> tuple[bool, float]:
    """Whether an upright wall's outside is toward -x, and the x of its grid line.

    That line is a half cell from the pivot if one touches the wall, and the wall lies more within it than without.
    """
    (back, front), faces = wall.bounds[:, 0], np.abs(wall.normals[:, 0])
    middle = float(np.average(wall.corners[..., 0].mean(axis=1), weights=faces + 1e-12))
    line = module.snapped(middle, 0.25) or 0.0
    if not back - 0.02 * module.cell <= line <= front + 0.02 * module.cell:
        line = middle
    if abs(middle - line) > 0.01 * module.cell:
        return middle > line, line
    return line < -0.1 * module.cell, line


def _facing(module: Module, plain: Specimen) -> Module:
    wall, turn = upright(plain)
    backward, line = line_of(wall, module)
    sign = -1 if backward else 1
    back, front = sorted(sign * (wall.bounds[:, 0] - line))
    return module._replace(turn=(turn + 2 * backward) % 4, line=sign * line, body=(float(back), float(front)))


def module_of(specimens: Sequence[Specimen], cell: float | None = None) -> Module | None:
    """With a `cell`, only walls of that width count. None if nothing could be a wall."""

    def sizes(found: list[tuple[float, float] | None]) -> list[tuple[float, float] | None]:
        return [size if size and (not cell or abs(size[0] / cell - 1) < 0.1) else None for size in found]

    panel_votes, panels = _vote(specimens, sizes(list(map(_as_panel, specimens))))
    block_votes, blocks = _vote(specimens, sizes(list(map(_as_block, specimens))))
    if block_votes > panel_votes:
        width, height = np.median([_as_block(each) for each in blocks], axis=0).round(4).tolist()  # type: ignore[arg-type]
        return Module(cell or width, height, solid=True, body=(-0.13 * width, 0))
    if not panels:
        return None
    plain = min(panels, key=lambda each: (not each.says("wall"), len(each.corners)))
    wall = upright(plain)[0]
    return _facing(Module(cell or round(float(wall.size[1]), 4), round(_main_height(wall), 4)), plain)
