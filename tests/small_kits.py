"""Small kits of boxes and wedges, with the conventions of real ones."""

from itertools import product

import numpy as np

from mansard.primitives_library.own_kits.specimen import Specimen

_QUADS = ((0, 1, 3, 2), (4, 6, 7, 5), (0, 4, 5, 1), (2, 3, 7, 6), (0, 2, 6, 4), (1, 5, 7, 3))
_TRIANGLES = [(quad[0], *quad[first : first + 2]) for quad in _QUADS for first in (1, 2)]


def solid(corners, material):
    return material, np.array(corners, float)[_TRIANGLES]


def box(x, y, z, material="plaster"):
    return solid(list(product(x, y, z)), material)


def sloping(x, y, low, high, material):
    """`low` and `high` give its underside and its top at an x and a y."""
    return solid([(a, b, height(a, b)) for a in x for b in y for height in (low, high)], material)


def pierced(half, sill, head, material, y=(0, 0.2)):
    """A wall of 2 x 3 along x, which faces -y."""
    around = [box((-1, -half), y, (0, 3), material), box((half, 1), y, (0, 3), material)]
    return [
        *around,
        box((-half, half), y, (head, 3), material),
        *[box((-half, half), y, (0, sill), material)] * bool(sill),
    ]


def gabled(span, run, material):
    """At 45 degrees, with its ridge along y, and eaves that hang below its pivot."""
    return [
        sloping(x, (-run - 0.3, run + 0.3), lambda a, _: span - abs(a), lambda a, _: span + 0.15 - abs(a), material)
        for x in ((-span - 0.3, 0), (0, span + 0.3))
    ]


def flight(run, width, rise, material):
    return [box((run * n / 10, run * (n + 1) / 10), width, (0, rise * (n + 1) / 10), material) for n in range(10)]


def village():
    """In metres, with the pivot on a wall's line, separate inserts, and roofs in one piece."""
    kit = {}
    for name in ("Plaster", "Brick"):
        kit[f"Wall_{name}"] = [box((-1, 1), (0, 0.2), (0, 3), name)]
        kit[f"Wall_{name}_Window"] = pierced(0.5, 1, 2.2, name)
        kit[f"Wall_{name}_Door"] = pierced(0.55, 0, 2.15, name)
    return kit | {
        "Wall_Broken": [box((-1, 0), (0, 0.2), (0, 3), "Plaster"), box((0, 1), (0, 0.2), (0, 1), "Plaster")],
        "Door": [box((0, 1.1), (-0.03, 0.03), (0, 2.15), "Oak")],
        "Window": [box((-0.55, 0.55), (0.05, 0.1), (0.95, 2.25), "Glass")],
        "Corner": [box((-0.2, 0.1), (-0.2, 0.1), (0, 3), "Oak")],
        "Floor": [box((-1, 1), (-1, 1), (-0.02, 0.02), "Wood")],
        "Floor_Spikes": [box((-1, 1), (-1, 1), (0, 0.02), "Wood"), box((-0.6, 0.6), (-0.6, 0.6), (0, 0.6), "Iron")],
        "Stairs": flight(4, (-0.8, 0.8), 3, "Wood"),
        "Crate": [box((-0.4, 0.4), (-0.4, 0.4), (0, 0.8), "Oak")],
        **{f"Roof_{span}x{run}": gabled(span, run, "Tiles") for span, run in ((1, 2), (2, 3), (3, 4))},
    }


def town():
    """In cells of 1, with the pivot in the middle of the cell, and closed wedges for roofs in two colours."""
    x = (-0.5, -0.4)

    def wall(half, sill, head):
        scaled = pierced(2 * half, 3 * sill, 3 * head, "stone", x)
        return [(material, corners[:, ::-1][..., [1, 0, 2]] / [1, 2, 3]) for material, corners in scaled]

    kit = {"wall": [box(x, (-0.5, 0.5), (0, 1), "stone")], "window": wall(0.15, 0.3, 0.7), "door": wall(0.2, 0, 0.75)}
    for colour, rise in (("red", 1), ("green", 0.5)):
        wedge = sloping((-0.5, 0.5), (-0.5, 0.5), lambda *_: 0, lambda a, _, r=rise: 0.01 + (0.5 - a) * r, colour)
        kit[f"roof_{colour}"] = [wedge]
    return kit | {
        "planks": [box((-0.5, 0.5), (-0.5, 0.5), (0, 0.05), "wood")],
        "stairs": flight(1, (0, 0.5), 1, "wood"),
    }


def keep():
    """Solid blocks of 10 that stack."""
    side = (0, 10)
    return {
        **{f"tower_{n}": [box(side, side, side, "stone")] for n in "ab"},
        "gateway": [box((0, 5), y, z, "stone") for y, z in (((0, 3), side), ((7, 10), side), ((3, 7), (7, 10)))],
        "parapet": [
            box(side, side, (0, 2), "stone"),
            *(box(x, y, (2, 3), "stone") for x, y in product(((0, 3), (7, 10)), repeat=2)),
        ],
    }


def furniture():
    """At half size, with its back toward +y."""
    return {
        "chair": [box((0, 0.22), (0, 0.22), (0, 0.22), "cloth"), box((0, 0.22), (0.19, 0.22), (0.22, 0.46), "cloth")],
        "bedDouble": [box((0, 0.7), (0, 1), (0, 0.25), "cloth"), box((0, 0.7), (0.95, 1), (0.25, 0.5), "cloth")],
        "table": [box((0, 0.8), (0, 0.45), (0, 0.375), "pine")],
    }


def specimens(kit):
    def specimen(name, solids):
        corners = np.concatenate([each for _, each in solids])
        swatches = np.repeat([f"clear {material}" if material == "Glass" else material for material, _ in solids], 12)
        return Specimen(name, corners, swatches, np.full((len(corners), 3), 0.5), np.zeros(len(corners), int))

    return [specimen(*each) for each in kit.items()]


def write(kit, folder):
    """As OBJ files, which have y up."""
    folder.mkdir()
    materials = {material for solids in kit.values() for material, _ in solids}
    (folder / "kit.mtl").write_text("".join(f"newmtl {name}\nKd 0.5 0.4 0.3\n" for name in sorted(materials)))
    for name, solids in kit.items():
        lines = ["mtllib kit.mtl"]
        for material, corners in solids:
            lines.append(f"usemtl {material}")
            for triangle in corners:
                lines += [*(f"v {x} {z} {-y}" for x, y, z in triangle), "f -3 -2 -1"]
        (folder / f"{name}.obj").write_text("\n".join(lines))
    return folder
