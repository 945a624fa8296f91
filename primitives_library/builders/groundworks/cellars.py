"""The walls of a lower storey."""

from ....engine.catalogue.groundworks import CELLAR, CELLAR_DOOR, CELLAR_WINDOW
from ..frames import rim
from ..glazing_bars import glaze
from ..masonry import Hole, course
from ..mesh import MeshBuilder, corners_of
from ..spec import Spec
from .plinths import coping, drops_of, masonry_of, top_of

_STOREY, _DOOR_HEIGHT = 2.8, 2.1


def _window(mesh: MeshBuilder, hole: Hole, half: float, is_blind: bool) -> None:
    pane = (-hole.half_width, hole.half_width), (hole.bottom, hole.top)
    if is_blind:
        mesh.box((-0.06, 0.02), *pane, "metal")
    mesh.box((0.03, 0.04), *pane, "glass")
    glaze(mesh, hole, "casement")
    rim(mesh, hole, (-0.045, 0.01), (0, 0.1), "joinery")
    rim(mesh, hole, (-0.01, 0.1), (0.11, half + 0.03), "trim")
    reach = hole.half_width + 0.15
    mesh.box((0.05, half + 0.08), (-reach, reach), (hole.bottom - 0.09, hole.bottom + 0.005), "trim")


def _storeys(mesh: MeshBuilder, spec: Spec, has_room: bool) -> None:
    """Each one that stands clear of the land has a window, as tall as that leaves room for."""
    (depth, clear), half, top, usual = drops_of(spec), coping(mesh, spec), top_of(spec), spec.style.window
    while top > -depth:
        low = top - _STOREY if top - _STOREY > 0.5 - depth else -depth
        height, width = min(top - 0.75 + clear, 1.15), min(CELLAR_WINDOW / 2, spec.half[1] - half - 0.3)
        arch = min(0.6 * width, height / 3) * bool(usual.arch)
        hole = Hole(width, top - 0.45 - height, top - 0.45, arch, False, (2, 1 + (height > 0.8)))
        is_lit = spec.style.detailed and height > 0.4 and width > 0.2 and hole.bottom > low + 0.1
        course(mesh, (low, top), masonry_of(spec), half, hole if is_lit else None)
        if is_lit:
            _window(mesh, hole, half, is_blind=not has_room or top < -CELLAR)
        top = low


def closed(mesh: MeshBuilder, spec: Spec) -> None:
    _storeys(mesh, spec, has_room=False)


def window(mesh: MeshBuilder, spec: Spec) -> None:
    _storeys(mesh, spec, has_room=True)


def door(mesh: MeshBuilder, spec: Spec) -> None:
    """An open doorway."""
    half, depth, width = coping(mesh, spec), max(drops_of(spec)[0], CELLAR + 0.2), CELLAR_DOOR / 2
    hole = Hole(width, -CELLAR - 0.01, _DOOR_HEIGHT - CELLAR, 0.15 * bool(spec.style.window.arch))
    course(mesh, (-depth, top_of(spec)), masonry_of(spec), half, hole)
    rim(mesh, hole, (-0.01, 0.11), (-half - 0.03, half + 0.03), "trim")
    mesh.hulls.clear()
    across, end = (-half, half), spec.half[1] + half
    mesh.collide(*(corners_of(across, (side * width, side * end), (-depth, 0)) for side in (-1, 1)))
    mesh.collide(*(corners_of(across, (-width, width), z) for z in ((-depth, -CELLAR), (hole.top, 0))))
