"""A second opinion on what was built of a brief. It shares no code with `engine/brief/checking.py`.

Lengths, roof forms, roundness, materials and colours come from the faces of the real meshes. Fittings and dressing are
counted by class. The stored blocks say only where a plan, a tower or a porch is to be looked for.
"""

import colorsys
from collections import Counter
from functools import cached_property, lru_cache
from itertools import groupby, product

import numpy as np
from fans import fans_of
from random_briefs import HUES

from mansard.engine.building.file import Building
from mansard.engine.catalogue import CLASS_NAMES, IS_ROOF, IS_SLAB, IS_WALL, Tag, tagged
from mansard.engine.looks.appearance import Appearance, appearances_of, items_of
from mansard.engine.massing import Block
from mansard.primitives_library import Kit
from mansard.primitives_library.builders.mesh import MIRROR

# The runs of covered and open cells along each row, with equal rows merged.
PLANS = {
    "rectangle": ["1"], "square": ["1"], "L": ["1", "10"], "U": ["1", "101"], "T": ["010", "1"],
    "H": ["101", "1", "101"], "cross": ["010", "1", "010"], "ring": ["1", "101", "1"],
}  # fmt: skip


@lru_cache(maxsize=4096)
def _faces(kit: str, look: Appearance, low_detail: bool) -> tuple[np.ndarray, np.ndarray]:
    """(n, 3, 3) triangles of the whole mesh, and the role of each one's material."""
    mesh = Kit(kit, low_detail, look.finish).mesh(look.class_name, look.variant, look.size, look.bend)
    corners, face = fans_of(mesh)
    return mesh.vertices[corners] * MIRROR, np.array([*mesh.materials, ""])[mesh.face_materials[face].astype(int)]


class Measures:
    def __init__(self, building: Building) -> None:
        self.building, self.pieces, self.grid = building, building.pieces, building.grid
        self.blocks, self.cells = building.massing.blocks, building.massing.cells
        self.looks, self.which = appearances_of(building, building.kit)
        self.names = np.array(CLASS_NAMES)[items_of(building).classes]
        self.places = (self.pieces.positions - building.massing.origin) / 400
        self._poses = self.grid.fit(self.pieces)[1], self.pieces.matrices(), self.grid.centres(self.pieces)

    def triangles(self, chosen: np.ndarray, *roles: str, low_detail: bool = True) -> np.ndarray:
        """In metres, along the file's axes."""
        found = [np.zeros((0, 3, 3))]
        for index in np.flatnonzero(chosen):
            faces, own = _faces(self.building.kit, self.looks[self.which[index]], low_detail)
            stretch, turn, centre = (each[index] for each in self._poses)
            found.append((faces[np.isin(own, roles)] if roles else faces) * stretch @ turn.T + centre)
        return np.concatenate(found)

    def on(self, block: Block) -> np.ndarray:
        x, y, _ = self.places.T + 0.5
        return (block.x0 - 0.1 < x) & (x < block.x1 + 0.1) & (block.y0 - 0.1 < y) & (y < block.y1 + 0.1)

    def having(self, tag: Tag) -> np.ndarray:
        return tagged(tag)[self.pieces.classes]

    def canopies(self) -> list[Block]:
        """The porches that hold the main block, as a peristyle or a pavilion's roof does."""
        main = self.blocks[0]
        porches = (b for b in self.blocks if b.kind == "porch" and b.area > 1.2 * main.area)
        holding = (b for b in porches if b.x0 <= main.x0 and b.x1 >= main.x1 and b.y0 <= main.y0)
        # The decks of a parking garage have their stair in a corner.
        holding = (b for b in holding if b.y1 > main.y1 or (b.y1 == main.y1 and b.area > 3 * main.area))
        return [b for b in holding if b.x1 - b.x0 > main.x1 - main.x0]

    def lengths(self) -> list[np.ndarray]:
        """Over the ground storey's walls; and over its floor, which leaves out buttresses and takes in a peristyle."""
        x, y = (
            np.rint(self.places[:, :2] - self.cells.window[:2])
            .astype(int)
            .clip(0, np.subtract(self.cells.window.plan, 1))
            .T
        )
        ground = IS_SLAB[self.pieces.classes] & (np.abs(self.places[:, 2]) < 0.2)
        walls = self.having(Tag.WALL | Tag.DOOR) & ~self.having(Tag.RAIL | Tag.ARCH) & (self.places[:, 2] // 1 == 0)
        faces = self.triangles(walls, "wall", "plinth")  # a glass wall on stilts has neither
        found = [np.ptp((faces if len(faces) else self.triangles(walls)).reshape(-1, 3), axis=0)[:2]]
        rooms = self.triangles(ground & (self.cells.indoor[x, y] > 0)).reshape(-1, 3)
        if round_it := self.canopies():
            rooms = np.vstack([rooms, self.triangles(ground & self.on(round_it[0])).reshape(-1, 3)])
        return [*found, np.ptp(rooms, axis=0)[:2] + self.grid.wall]

    def height(self) -> float:
        covering = (IS_ROOF | IS_SLAB)[self.pieces.classes]
        return float(self.triangles(covering, "roof", "deck", "floor")[..., 2].max())

    def storeys(self) -> float:
        """Of the body's highest block, if it has walls that high. An attic's lie above the eaves of the roof."""
        body = [block for block in self.blocks if block.kind in ("body", "hall") or block is self.blocks[0]]
        top, levels = max(body, key=lambda block: block.storeys), self.places[:, 2] // 1 + 1
        if not (IS_WALL[self.pieces.classes] & self.on(top) & (levels == top.storeys)).any():
            return 0
        return top.storeys - 0.5 * (
            top.name == "attic" and (IS_ROOF[self.pieces.classes] & (levels == top.storeys)).any()
        )

    def shape(self, block: Block) -> str:
        """By how far its top storey's walls reach into each corner. A side may be flat where a neighbour joins it."""
        chosen = IS_WALL[self.pieces.classes] & self.on(block) & (self.places[:, 2] // 1 == block.storeys - 1)
        chosen &= ~self.having(Tag.GABLE)  # of the roof beside it
        chosen &= self.names[: len(chosen)] != "bay_window"  # which stands out from any shape
        faces = self.triangles(chosen, "wall", low_detail=False)  # in low detail a circle has eight sides
        points = (faces if len(faces) else self.triangles(chosen, low_detail=False)).reshape(-1, 3)[:, :2]
        points = points - (points.min(axis=0) + points.max(axis=0)) / 2
        half, bearings = points.max(axis=0), np.radians([22.5, 45, 67.5])
        quarters = ((points * signs - half) / half.min() + 1 for signs in product((1, -1), repeat=2))
        reaches = np.array([(each @ [np.cos(bearings), np.sin(bearings)]).max(axis=0) for each in quarters])
        if len(cut := reaches[reaches[:, 1] < 1.2]) < 2:
            return "square"
        return "octagon" if np.median(np.abs(cut[:, ::2] / cut[:, 1:2] - 1)) > 0.025 else "round"

    def plans(self) -> set[str]:
        """Of the body, with or without the lower parts that were asked for, however it is turned."""
        # Towers on the corners of a square block leave its own walls short of them.
        if self.blocks[0].shape in ("round", "octagon") and (shape := self.shape(self.blocks[0])) != "square":
            return {shape}
        body = [
            b
            for b in self.blocks
            if (b.kind in ("body", "hall") and b.shape in ("square", "chamfered")) or b is self.blocks[0]
        ]
        found = set()
        kinds = {part["kind"] for part in self.building.brief.get("parts", ()) if part.get("count") != 0}
        lower = [b for b in body if b.storeys < self.blocks[0].storeys and kinds & {"wing", "courtyard", "gateway"}]
        for blocks in ([b for b in body if b not in without] for without in ([], lower, lower[-1:], lower[-2:])):
            ground = self.cells.window.covered_by(blocks) & (self.cells.indoor > 0)
            ground = ground[ground.any(axis=1)][:, ground.any(axis=0)].astype(int)
            views = (np.rot90(side, turn) for side in (ground, ground.T) for turn in range(4))
            runs = ([("".join(str(value) for value, _ in groupby(row))) for row in view] for view in views)
            rows = [[row for row, _ in groupby(each)] for each in runs]
            found |= {name for name, pattern in PLANS.items() if pattern in rows}
            found |= {"rectangle", "square"} if "ring" in found else set()
            if (
                abs(ground.shape[0] * np.mean(self.grid.columns) / (ground.shape[1] * np.mean(self.grid.rows)) - 1)
                > 0.06
            ):
                found -= {"square"} if abs(np.divide(*self.lengths()[-1]) - 1) > 0.06 else set()
        return found

    @cached_property
    def _kits(self) -> list[Kit]:
        return [Kit(self.building.kit, finish=look.finish._replace(conditions=())) for look in self.looks]

    def wears(self, group: str, key: str, asked: str) -> bool:
        """Whether a third of the walls or of the roof do."""
        roofs = IS_ROOF[self.pieces.classes]
        chosen, role = (
            (IS_WALL[self.pieces.classes], "wall")
            if group == "walls"
            else (roofs, "roof")
            if roofs.any()
            else (IS_SLAB[self.pieces.classes], "deck")
        )
        looks = Counter(self.which[: len(chosen)][chosen].tolist())
        materials = [(self._kits[number].material(role), count) for number, count in looks.items()]
        return (
            sum(
                count
                for each, count in materials
                if (each.family == asked if key == "material" else _has_hue(each.colour, asked))
            )
            >= chosen.sum() / 3.5
        )


def normals_of(faces: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    crossed = np.cross(faces[:, 1] - faces[:, 0], faces[:, 2] - faces[:, 0])
    areas = np.linalg.norm(crossed, axis=1)
    return crossed / areas[:, None].clip(min=1e-9), areas / 2


def _has_hue(colour: str, name: str) -> bool:
    hue, saturation, _ = colorsys.rgb_to_hsv(*bytes.fromhex(colour))
    return abs((360 * hue - HUES[name] + 180) % 360 - 180) < 25 and saturation > 0.25
