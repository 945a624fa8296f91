"""Telling roofs apart, by the heights of what is seen from above."""

import numpy as np

from ..rasters import Raster
from ..specimen import Specimen, tidy
from .found import Found, found
from .module import Module, upright

_X, _Y = np.indices((32, 32)) / 15.5 - 1
# The height of each form, but for its scale and level.
_FORMS = {
    "sloped_roof": _X,
    "convex_roof": np.minimum(-_X, _Y),
    "concave_roof": np.maximum(-_X, _Y),
    "gabled_roof": -np.abs(_Y),
    "ridge_hip_roof": np.minimum(-np.abs(_Y), -_X),
    "pyramid_roof": np.minimum(-np.abs(_X), -np.abs(_Y)),
}
_CLOSE, _CLOSE_IF_NAMED = 0.035, 0.12  # of its height, that a roof may on average be off its form


def _fitted(heights: np.ndarray, form: np.ndarray) -> tuple[float, np.ndarray]:
    """How much it rises from one side to the other, and how far each pixel is above that."""
    seen = np.isfinite(heights)
    for _ in range(3):  # without what stands on it
        slope, level = np.polyfit(form[seen], heights[seen], 1)
        above = np.where(np.isfinite(heights), heights - slope * form - level, 0)
        seen &= np.abs(above) <= np.percentile(np.abs(above[seen]), 80) + 1e-6
    return 2 * float(slope), above


def _best_form(top: Raster, turn: int | None, forms: list[str]) -> tuple[float, str, int, float, np.ndarray]:
    """Its misfit, form, turn, rise, and the heights above that form."""
    height, fits = np.ptp(top.depths[top.filled]) + 1e-9, []
    for form in forms:
        for own in range(4) if turn is None else [turn]:
            rise, above = _fitted(np.rot90(top.depths, own), _FORMS[form])
            fits.append((float(np.abs(above).mean() / height + (rise <= 0)) + 1e-5 * own, form, own, rise, above))
    return min(fits, key=lambda fit: fit[0])


def _whole_storeys(rise: float, module: Module) -> float:
    usual = [length / parts for length in (module.storey, module.cell) for parts in (1, 2)]
    nearest = min(usual, key=lambda each: abs(each - rise))
    return nearest if abs(nearest / rise - 1) < 0.1 else rise


def _has_gables(roof: Specimen, window: list[tuple[float, float]]) -> bool:
    return bool(roof.front(np.array(window), pixels=8).filled.all())


def _of_one_cell(specimen: Specimen, module: Module, fit: tuple[float, str, int, float, np.ndarray]) -> Found | None:
    misfit, form, turn, rise, above = fit
    roof, cell = specimen.posed(turn), module.cell
    if not all(0.95 < each / cell < 1.3 for each in roof.size[:2]):
        return None
    # Eaves overhang, so it is placed by its high sides.
    (x0, _, _), (x1, y1, _), (x, y, _) = *roof.bounds, roof.centre
    x = x1 - cell / 2 if form in ("sloped_roof", "dormer") else x0 + cell / 2
    y = y if form in ("sloped_roof", "dormer", "ridge_hip_roof") else y1 - cell / 2
    x, y = (each if (near := module.snapped(each)) is None else near for each in (x, y))
    origin, more = (x, y, module.foot_of(specimen)), dict[str, object]()
    rise = _whole_storeys(rise * cell / (x1 - x0), module) if form != "ridge_hip_roof" else rise / 2
    raised = above > 0.025 * cell
    if form == "sloped_roof" and (sides := raised[4:-6, [1, -2]].mean(axis=0) > 0.7).sum() == 1:
        more["side"], misfit = 1 if sides[1] else -1, 0.0
    side = specimen.posed(turn, origin).posed(1)
    closed = form == "ridge_hip_roof" or _has_gables(side, [(-0.1 * cell, 0.05 * rise), (0.1 * cell, 0.25 * rise)])
    swatches = roof.shares(roof.top())
    return found(form, specimen, turn, origin, swatches, misfit, rise=tidy(rise)[0], closed=closed, **more)


def _of_whole_cells(specimen: Specimen, module: Module, form: str, turn: int, misfit: float) -> Found | None:
    """Its ridge, if it has one, runs along x."""
    roof, cell, foot = specimen.posed(turn), module.cell, module.foot_of(specimen)
    top, (length, width, _), (x, y, _) = roof.top(), roof.size, roof.centre
    eaves = np.percentile(top.depths[:, [0, -1]][top.filled[:, [0, -1]]], 50) - foot
    at_the_foot = width * (np.where(top.filled, top.depths, -np.inf).max(axis=0) > foot + 0.1 * cell).mean()
    span = max(round(min(at_the_foot, width) / cell - 0.2), 1)
    run = span if form == "pyramid_roof" else round((length - 0.85 * (width - span * cell)) / cell)
    if eaves > 0.33 * module.storey or run < 1 or min(length / run, width / span) < 0.95 * cell:
        return None
    if form == "pyramid_roof" and abs(length / width - 1) > 0.1:
        return None
    near = module.snapped(x, 0.1) if form == "gabled_roof" else x
    origin = (x if near is None else near, y, foot)
    rise = float(np.median(top.depths[:, 15:17].max(axis=1)) if form == "gabled_roof" else top.depths.max()) - foot
    closed = _has_gables(specimen.posed(turn, origin), [(-0.1 * cell, 0.1 * rise), (0.1 * cell, 0.4 * rise)])
    misfit += 0.4 * max(eaves, 0) / rise + 0.5 * (near is None and abs(x) > 0.1 * cell)
    slope = _fitted(top.depths, _FORMS[form])[0] * cell / width
    sizes = {
        "rise": tidy(rise)[0],
        "opening": tidy(0, cell, 0, slope),
        "cells": (span, run),
        "closed": closed or form == "pyramid_roof",
    }
    return found(form, specimen, turn, origin, roof.shares(top), misfit, **sizes)


def _slope_with_a_dormer(top: Raster, turn: int | None) -> tuple[float, str, int, float, np.ndarray] | None:
    """A plain slope along both sides, with something that stands well above it between them."""
    for own in range(4) if turn is None else [turn]:
        heights = np.rot90(top.depths, own)
        rise, off = _fitted(np.where(np.abs(_Y) > 0.8, heights, -np.inf), _X)
        middle = np.median(heights[8:16, 14:18] - heights[8:16, [1, 2, -3, -2]].clip(min=0))
        if rise > 0 and np.abs(off).mean() < 0.006 * rise and middle > 0.2 * rise:
            return 0.0, "dormer", own, rise, 0 * off
    return None


def as_roof(specimen: Specimen, module: Module, turn: int | None = None, form: str = "") -> Found | None:
    if min(specimen.size[:2]) < 0.9 * module.cell or specimen.size[2] < 0.12 * module.cell:
        return None
    top, is_named = specimen.top(), specimen.says("roof") or bool(form)
    if top.filled.mean() < 0.82 or (specimen.flatness(top) > 0.98).mean() > (0.6 if is_named else 0.4):
        return None
    if form in ("", "dormer") and top.filled.all() and (fit := _slope_with_a_dormer(top, turn)):
        return _of_one_cell(specimen, module, fit)
    if form == "dormer":
        return None
    fit = _best_form(top, turn, [form] if form else list(_FORMS))
    misfit, form, turn, *_ = fit
    # A spire is seldom straight.
    if misfit > (_CLOSE_IF_NAMED if is_named else _CLOSE * (1 + 1.5 * (form in ("pyramid_roof", "sloped_roof")))):
        return None
    misfit += 1 - top.filled.mean()
    if form in ("gabled_roof", "pyramid_roof"):
        return _of_whole_cells(specimen, module, form, turn, misfit)
    return _of_one_cell(specimen, module, (misfit, *fit[1:]))


def as_gable_end(specimen: Specimen, module: Module, turn: int | None = None) -> Found | None:
    gable, own = upright(specimen)
    thickness, width, _ = gable.size
    if width < 0.95 * module.cell or thickness > 0.35 * width or module.solid:
        return None
    filled = gable.front().filled
    if (filled != (np.abs(_X) < (1 - _Y) / 2)).mean() > 0.15:
        return None
    in_place = (module.turn - own) % 2 == 0
    turn = turn if turn is not None else module.turn if in_place else own
    gable = specimen.posed(turn)
    line = module.line if gable.bounds[0, 0] <= module.line <= gable.bounds[1, 0] else gable.bounds[1, 0]
    span, origin = max(round(width / module.cell - 0.1), 1), (line, gable.centre[1], module.foot_of(specimen))
    return found("gable_end", specimen, turn, origin, gable.shares(gable.front()), cells=(span, 1))
