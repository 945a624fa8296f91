"""The Shape tool's outline, handles and readout. They are drawn flat over the view, so nothing hides them."""

from itertools import product
from typing import Any

import blf
import bpy
import gpu
import numpy as np
from gpu_extras.batch import batch_for_shader

from ...engine.errors import MansardError
from ...engine.massing.blocks import SIDES
from ..scene.building import root_of
from ..scene.shaping import Outline, active_outline
from .drag_operators import MANSARD_OT_drag_block
from .handles import HANDLES, MOVE, PITCH, axis_of, place_of, readout

_RADIUS, _TEXT = 11, 13  # pixels
_LINE, _INK, _PAPER, _WARNING = (1, 1, 1, 0.9), (0.08, 0.08, 0.1, 0.85), (1, 1, 1, 1), (1, 0.45, 0.35, 1)
_FACE, _TOP, _MOVE, _PITCH, _ADD = (
    (0.16, 0.5, 1),
    (0.13, 0.7, 0.35),
    (0.6, 0.35, 0.95),
    (1, 0.55, 0.1),
    (0.25, 0.25, 0.28),
)
_EDGES = [(a, b) for a, b in product(range(8), repeat=2) if a < b and (a ^ b).bit_count() == 1]
_CIRCLE = np.column_stack([f(np.linspace(0, 2 * np.pi, 25)) for f in (np.cos, np.sin)])
# As pairs of points in a disc of radius 1. An arrow points along x.
_ARROW = [(-0.6, 0), (0.6, 0), (0.6, 0), (0.25, 0.33), (0.6, 0), (0.25, -0.33)]
_BOTH_WAYS = np.array([*_ARROW, *np.negative(_ARROW)])
_PLUS = np.array([(-0.55, 0), (0.55, 0), (0, -0.55), (0, 0.55)])
_GABLE = np.array([(-0.55, -0.3), (0, 0.4), (0, 0.4), (0.55, -0.3)])
_FOUR_WAYS = np.vstack([_BOTH_WAYS * [1.2, 0.6], _BOTH_WAYS[:, ::-1] * [0.6, 1.2]])


def _shown(context: Any) -> tuple[Outline, str, np.ndarray] | None:
    """The block, any reason why its drag has stopped, and the matrix from its metres to the view."""
    active = context.view_layer.objects.active
    dragged = MANSARD_OT_drag_block.showing
    if not (root := root_of(active)) or not (dragged or active.select_get()):
        return None
    try:
        outline, reason = dragged or (active_outline(root, active), "")
    except MansardError:
        return None
    return outline, reason, np.array(context.region_data.perspective_matrix) @ outline.to_world(root)


def _pixels(context: Any, to_view: np.ndarray, points: np.ndarray) -> np.ndarray:
    """NaN for what is behind the eye."""
    seen = points @ to_view[:, :3].T + to_view[:, 3]
    flat = seen[..., :2] / np.where(seen[..., 3:] > 1e-6, seen[..., 3:], np.nan)
    return (flat + 1) / 2 * (context.region.width, context.region.height)


def _faces_the_eye(context: Any, to_view: np.ndarray, outline: Outline, side: str) -> bool:
    """By how three of its points wind on the screen, against how the floor's would from above."""
    axis = axis_of(side)
    middle = outline.box.mean(axis=0) + np.ptp(outline.box, axis=0) / 2 * axis
    along = np.cross((0, 0, 1), axis)
    (ax, ay), (bx, by) = _pixels(context, to_view, middle + np.array([along, (0, 0, 1)])) - _pixels(
        context, to_view, middle
    )
    is_mirrored = np.linalg.det(to_view) * np.linalg.det(np.array(context.region_data.perspective_matrix)) < 0
    return bool((ax * by - ay * bx > 0) != is_mirrored)


def _lines(points: np.ndarray, colour: tuple[float, ...], width: float) -> None:
    shader = gpu.shader.from_builtin("POLYLINE_UNIFORM_COLOR")
    shader.uniform_float("viewportSize", gpu.state.viewport_get()[2:])
    shader.uniform_float("lineWidth", width)
    shader.uniform_float("color", colour)
    batch_for_shader(shader, "LINES", {"pos": np.pad(points, ((0, 0), (0, 1))).tolist()}).draw(shader)


def _polygon(rim: np.ndarray, colour: tuple[float, ...]) -> None:
    shader = gpu.shader.from_builtin("UNIFORM_COLOR")
    shader.uniform_float("color", colour)
    fan = [(0, n, n + 1) for n in range(1, len(rim) - 1)]
    batch_for_shader(shader, "TRIS", {"pos": rim.tolist()}, indices=fan).draw(shader)


def _label(text: str, middle: np.ndarray, colour: tuple[float, ...], scale: float) -> None:
    blf.size(0, _TEXT * scale)
    half = np.array([blf.dimensions(0, text)[0] / 2 + 7 * scale, 11 * scale])
    gpu.state.blend_set("ALPHA")
    _polygon(middle + half * [(-1, -1), (1, -1), (1, 1), (-1, 1)], _INK)
    blf.color(0, *colour)
    blf.position(0, middle[0] - half[0] + 7 * scale, middle[1] - 4.5 * scale, 0)
    blf.draw(0, text)


class MANSARD_GT_outline(bpy.types.Gizmo):
    bl_idname = "MANSARD_GT_outline"

    def draw(self, context: Any) -> None:
        if not (shown := _shown(context)):
            return
        (outline, reason, to_view), scale = shown, context.preferences.system.ui_scale
        corners = _pixels(context, to_view, np.array(list(product(*outline.box.T))))
        top = _pixels(context, to_view, np.append(outline.box.mean(axis=0)[:2], outline.ridge))
        if np.isnan(corners).any() or np.isnan(top).any():
            return
        gpu.state.blend_set("ALPHA")
        for colour, width in (((*_INK[:3], 0.35), 3.5), (_LINE, 1.5)):
            _lines(corners[np.ravel(_EDGES)], colour, width * scale)
        size = np.array([context.region.width, context.region.height])
        place = np.clip(
            (top[0], max(top[1], corners[:, 1].max()) + 34 * scale), 170 * scale, size - np.array([170, 110]) * scale
        )
        _label(readout(outline), place, _PAPER, scale)
        if reason:
            _label(reason, place + np.array([0, 24 * scale]), _WARNING, scale)
        gpu.state.blend_set("NONE")


class MANSARD_GT_handle(bpy.types.Gizmo):
    bl_idname = "MANSARD_GT_handle"
    __slots__ = ("adds", "handle")

    handle: str
    adds: bool  # it is the + on that side

    def _located(self, context: Any) -> tuple[np.ndarray, np.ndarray, bool] | None:
        """Its pixel, the way that it is dragged on the screen, and whether it is on the near side."""
        if not (shown := _shown(context)) or (place := place_of(shown[0], self.handle)) is None:
            return None
        outline, _, to_view = shown
        near = self.handle not in SIDES or _faces_the_eye(context, to_view, outline, self.handle)
        if self.adds:
            if not near or MANSARD_OT_drag_block.showing:
                return None
            place = np.append(place[:2], outline.box[0, 2]) + 1.5 * axis_of(self.handle)
        pixel, ahead = _pixels(context, to_view, place + np.array([[0], [0.1]]) * axis_of(self.handle))
        way = (ahead - pixel) / max(float(np.linalg.norm(ahead - pixel)), 1e-9)
        if self.handle == PITCH:  # clear of the top's handle
            eaves = _pixels(context, to_view, np.append(place[:2], outline.box[1, 2]))
            pixel[1] = max(pixel[1], eaves[1] + 2.4 * _RADIUS * context.preferences.system.ui_scale)
        return None if np.isnan(way).any() else (pixel, way, near)

    def draw(self, context: Any) -> None:
        if not (located := self._located(context)):
            return
        (pixel, (x, y), near), scale = located, context.preferences.system.ui_scale
        radius = _RADIUS * scale * (1.25 if self.is_highlight else 1 if near and not self.adds else 0.8)
        colour = (
            _ADD
            if self.adds
            else {MOVE: _MOVE, PITCH: _PITCH}.get(self.handle, _FACE if self.handle in SIDES else _TOP)
        )
        glyph = (
            _PLUS if self.adds else {MOVE: _FOUR_WAYS, PITCH: _GABLE}.get(self.handle, _BOTH_WAYS @ [(x, y), (-y, x)])
        )
        alpha = 1 if near or self.is_highlight else 0.5
        gpu.state.blend_set("ALPHA")
        _polygon(pixel + radius * _CIRCLE, (*colour, alpha))
        rim = _CIRCLE.repeat(2, axis=0)[1:-1]
        _lines(pixel + radius * np.vstack([rim, np.asarray(glyph)]), (1, 1, 1, alpha), 1.5 * scale)
        gpu.state.blend_set("NONE")

    def test_select(self, context: Any, location: Any) -> int:
        located, reach = self._located(context), 1.3 * _RADIUS * context.preferences.system.ui_scale
        return 0 if located and np.linalg.norm(located[0] - location) < reach else -1


class MANSARD_GGT_shape(bpy.types.GizmoGroup):
    bl_idname = "MANSARD_GGT_shape"
    bl_label = "Shape"
    bl_space_type = "VIEW_3D"
    bl_region_type = "WINDOW"
    bl_options = {"SHOW_MODAL_ALL", "SCALE"}

    def setup(self, context: Any) -> None:
        self._adding = []
        for handle, adds in [*product(HANDLES, [False]), *product(SIDES, [True])]:
            gizmo: Any = self.gizmos.new(MANSARD_GT_handle.bl_idname)
            gizmo.handle, gizmo.adds, gizmo.use_draw_modal = handle, adds, True
            if adds:
                self._adding.append((gizmo, handle))
            else:
                gizmo.target_set_operator(MANSARD_OT_drag_block.bl_idname).handle = handle
        self.gizmos.new(MANSARD_GT_outline.bl_idname).hide_select = True

    def draw_prepare(self, context: Any) -> None:
        for gizmo, side in self._adding:
            adding = gizmo.target_set_operator("mansard.add_block")
            adding.kind, adding.side = context.scene.mansard_added_kind, side


CLASSES = (MANSARD_GT_outline, MANSARD_GT_handle, MANSARD_GGT_shape)
