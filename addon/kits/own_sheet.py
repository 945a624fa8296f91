"""A mapping for the eye: a thumbnail of each mesh, a sample house, and both as a web page."""

from base64 import b64encode
from html import escape
from pathlib import Path

import numpy as np

from ...engine.building.file import Building
from ...engine.catalogue import turned
from ...engine.files import write_text
from ...engine.looks.appearance import items_of
from ...engine.own_kits.entries import Entry
from ...engine.pipeline.generation import generate
from ...primitives_library.own_kits.assembly.parts import Recipe
from ...primitives_library.own_kits.groups import GROUPS, UNUSED, group_of, label_of
from ...primitives_library.own_kits.mapping import OwnKit
from ...primitives_library.own_kits.pictures import clipped, picture
from ...primitives_library.own_kits.specimen import Specimen
from ...primitives_library.own_kits.survey import Specimens
from ...primitives_library.textures import png_of
from ..scene.evaluated import transformed
from ..scene.piece_objects import columns_of, instance_matrices
from .looks import Look, OwnLook, looks_of
from .own_bends import bent_points
from .own_stretched import stretch_of

THUMBNAIL, SAMPLE = 96, 384  # pixels

_SAMPLE_BRIEF = {"type": "house", "storeys": 2, "size": "small"}
_OURS = (0.8, 0.25, 0.6)  # what the stand-in kit supplies is in a colour that no one would take for their own
_STYLE = """body{font:13px sans-serif;margin:2em}figure{display:inline-block;width:130px;margin:4px;vertical-align:top;
overflow-wrap:anywhere}.off{opacity:.35}small{color:#666}"""

Triangles = tuple[np.ndarray, np.ndarray]


def thumbnail(specimen: Specimen, entry: Entry | None) -> np.ndarray:
    """A wall is seen from outdoors, and a slope from its eaves."""
    turn = (
        entry.measures.turn + 2 * (entry.piece_class in ("sloped_roof", "dormer", "sloped_ladder"))
        if entry and entry.measures
        else 1
    )
    return picture(specimen.posed(turn).corners, specimen.colours, THUMBNAIL)


def _of_ours(look: Look) -> Triangles:
    assert not isinstance(look, OwnLook)
    mesh = look.mesh()
    starts = np.cumsum(mesh.face_sizes) - mesh.face_sizes
    fans = [
        (start, start + step, start + step + 1)
        for start, size in zip(starts, mesh.face_sizes, strict=True)
        for step in range(1, size - 1)
    ]
    corners = mesh.vertices[mesh.corners[np.array(fans, int).reshape(-1, 3)]]
    corners = transformed(corners, mesh.hinge.matrix) if mesh.hinge else corners
    return corners, np.tile(_OURS, (len(corners), 1))


def _triangles(look: Look, specimens: dict[tuple[str, str], Specimen]) -> Triangles:
    if not isinstance(look, OwnLook):
        return _of_ours(look)
    found, is_bent = [(np.zeros((0, 3, 3)), np.zeros((0, 3)))], True
    if isinstance(recipe := look.made_of, Recipe):
        is_bent = recipe.bent
        for part in (part for part in recipe.parts if (part.pack, part.mesh) in specimens):
            own = specimens[part.pack, part.mesh]
            own = own.only((own.members == part.member[0]) == part.member[1]) if part.member else own
            found.append(clipped(transformed(own.corners, np.array(part.matrix)), own.colours, part.cuts))
    elif whole := specimens.get(((entry := look.kit.entries[recipe]).pack, entry.mesh)):
        size = look.stand_in.size._replace(**dict(zip(("run", "width", "rise"), look.stand_in.bend.cell, strict=False)))
        found.append((transformed(whole.corners, stretch_of(whole.corners, entry, look.kit.cell, size)), whole.colours))
    corners, colours = map(np.concatenate, zip(*found, strict=True))
    return bent_points(corners.reshape(-1, 3), look.stand_in).reshape(-1, 3, 3) if is_bent else corners, colours


def building_picture(kit: OwnKit, specimens: Specimens, building: Building) -> np.ndarray:
    """Nothing is added to the file."""
    named = {(pack, each.name): each for pack, own in specimens.items() for each in own}
    looks, which = looks_of(kit, building)
    shapes = [_triangles(look, named) for look in looks]
    matrices = instance_matrices(columns_of(items_of(building), building.grid))
    corners = np.concatenate(
        [transformed(shapes[look][0], matrix) for look, matrix in zip(which, matrices, strict=True)]
    )
    # Its front is toward -y.
    return picture(turned(corners, 1), np.concatenate([shapes[look][1] for look in which]), SAMPLE)


def sample_house(kit: OwnKit, specimens: Specimens, seed: int = 0) -> np.ndarray:
    result = generate("", seed, brief=_SAMPLE_BRIEF, kit=kit, furniture=0, density=float(kit.only))
    return building_picture(kit, specimens, result.building)


def _image(pixels: np.ndarray) -> str:
    on_white = 1 - pixels[..., 3:] * (1 - pixels[..., :3])
    return f'<img alt="" src="data:image/png;base64,{b64encode(png_of(on_white)).decode()}">'


def write_sheet(kit: OwnKit, specimens: Specimens, path: Path) -> None:
    figures: dict[str, list[str]] = {group: [] for group in GROUPS}
    for pack, specimen in ((pack, each) for pack, own in specimens.items() for each in own):
        entries = [each for each in kit.entries if (each.pack, each.mesh) == (pack, specimen.name)]
        for entry in entries or [Entry(specimen.name, UNUSED, 0)]:
            said = " · ".join(
                filter(None, (label_of(entry.piece_class), entry.family, f"weight {entry.weight:g}"))
            ) * bool(entries)
            figures[group_of(entry.piece_class)].append(
                f'<figure class="{"on" if entry.weight or not entries else "off"}">{_image(thumbnail(specimen, entry))}'
                f"<figcaption>{escape(specimen.name)}<br><small>{escape(said)}</small></figcaption></figure>"
            )
    title, samples = escape(kit.source.name), "".join(_image(sample_house(kit, specimens, seed)) for seed in range(3))
    sections = "\n".join(f"<h2>{group}</h2>\n" + "\n".join(own) for group, own in figures.items() if own)
    head = f'<!doctype html><meta charset="utf-8"><title>{title}</title><style>{_STYLE}</style>'
    write_text(path, f"{head}\n<h1>{title}</h1>{samples}<p>Anything pink is from the stand-in kit.</p>\n{sections}\n")
