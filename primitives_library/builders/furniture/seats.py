"""Chairs, sofas and benches."""

from .joiner import Joiner, furniture, middles, parts
from .things import circle, vessel

_SEAT = 0.45


def plain_chair(s: Joiner, d: float, w: float) -> None:
    s.legs((0.02 - d, d - 0.01), w - 0.02, _SEAT - 0.04, 0.04)
    back = s.at(0.06 - d, z=_SEAT - 0.02, pitch=6)
    if s.powered or not s.fine:
        s.slab((0.02 - d, d), w - 0.01, (_SEAT - 0.04, _SEAT), s.by_set("wood", "cloth", "wood", "cloth"))
        back.slab((-0.012, 0.018), w - 0.02, (0, 0.44), s.by_set("wood", "wood", "cloth", "wood"))
        return
    s.slab((0.02 - d, d), w - 0.01, (_SEAT - 0.04, _SEAT), "wood" if s.rustic else "cloth")
    for side in (-1, 1):
        back.slab((-0.005, 0.03), (side * (w - 0.06), side * (w - 0.02)), (0, 0.52), "wood", "xXyYZ")
    if s.rustic:
        for z in (0.16, 0.29, 0.42):
            back.slab((0.004, 0.02), w - 0.06, (z, z + 0.06), "wood", "xXZ")
    else:
        back.plate(
            [(0.06 - w, 0.44), (w - 0.06, 0.44), (w - 0.06, 0.5), (0, 0.54), (0.06 - w, 0.5)], (0, 0.025), "wood"
        )
        back.slab((0.002, 0.028), w - 0.06, (0.15, 0.44), "cloth", "xXz")


@furniture
def chair(s: Joiner, d: float, w: float) -> None:
    plain_chair(s, d, w)


def _upholstered(s: Joiner, d: float, w: float, places: int) -> None:
    frame, arm = s.by_set("wood", "cloth", "cloth", "wood"), s.by_set(0.07, 0.15, 0.14, 0.1)
    top, foot = s.by_set(0.98, 0.92, 0.74, 0.8), 0.12 * s.fine
    if s.fine:
        s.legs(d - 0.04, w - 0.03, foot, 0.06)
    s.slab((0.01 - d, d - 0.03), w - arm, (foot, 0.3 if s.fine else _SEAT), frame)
    s.cushion((-d, 0.14 - d), w - 0.01, (foot, top), frame, 0.03)
    for side in (-1, 1):
        s.cushion((0.14 - d, d - 0.01), (side * w, side * (w - arm)), (foot, 0.62), frame, 0.04 if s.period else 0.02)
        if s.future:
            s.patch(d - 0.007, (side * (w - 0.04), side * (w - 0.06)), (0.2, 0.54), "glow")
    if not s.fine:
        return
    if s.period:
        s.plate(
            [(0.1 - w, top), (w - 0.1, top), (0.4 * w, top + 0.05), (0, top + 0.08), (-0.4 * w, top + 0.05)],
            (0.03 - d, 0.11 - d),
            "wood",
        )
    for y in parts(w - arm, places, 0.006):
        s.cushion((0.14 - d, d), y, (0.3, _SEAT))
        s.at(0.2 - d, z=_SEAT - 0.01, pitch=-80).cushion((-0.4, 0), y, (-0.04, 0.11))
    for side in (-1, 1)[: 2 * (places > 1)]:
        s.at(0.42 - d, side * (w - arm - 0.22), _SEAT, yaw=-18 * side, pitch=-68).cushion(
            (-0.33, 0), 0.17, (-0.04, 0.07), "accent"
        )


@furniture
def armchair(s: Joiner, d: float, w: float) -> None:
    _upholstered(s, d, w, 1)


@furniture
def sofa(s: Joiner, d: float, w: float) -> None:
    _upholstered(s, d, w, 3 if s.period else 2)


def _stool(s: Joiner, w: float, top: float) -> None:
    s.turned([(w, top - 0.06), (w, top)], "wood" if s.rustic else "red", 8)
    if s.powered or not s.fine:
        vessel(s, [(w, 0), (0.03, 0.04), (0.03, top - 0.06)] if s.fine else [(w, 0), (w, top - 0.06)], "metal")
        return
    for x, y in circle(3):
        s.rod((0.16 * x, 0.16 * y, 0.004), (0.09 * x, 0.09 * y, top - 0.05), 0.028, "wood")


@furniture
def stool(s: Joiner, _d: float, w: float) -> None:
    _stool(s, w, 0.46)


@furniture
def bar_stool(s: Joiner, _d: float, w: float) -> None:
    _stool(s, w, 0.75)


@furniture
def plain_bench(s: Joiner, d: float, w: float) -> None:
    top = s.table(d, w, 0.42)
    if not s.rustic:
        top.cushion(d - 0.02, w - 0.03, (0, 0.06), soft=0.025)


@furniture
def pew(s: Joiner, d: float, w: float) -> None:
    end = [
        (-d, 0),
        (d - 0.04, 0),
        (d - 0.04, 0.56),
        (d - 0.14, 0.64),
        (0.2 - d, 0.66),
        (0.14 - d, 0.94),
        (0.06 - d, 1.0),
        (-d, 0.94),
    ]
    for side in (-1, 1):
        s.profile(
            end if s.fine else [end[n] for n in (0, 1, 2, 7)],
            (side * w, side * (w - 0.05)),
            "metal" if s.powered else "wood",
        )
    s.slab((0.06 - d, d), w - 0.05, (0.4, _SEAT), "wood", "xXZ")
    s.at(0.1 - d, z=0.3, pitch=7).slab(0.018, w - 0.05, (0, 0.58), "wood", "xXZ")
    if s.period:
        s.slab((0.14 - d, d - 0.03), w - 0.08, (_SEAT, _SEAT + 0.03), "red", "XZ")


@furniture
def desk_chair(s: Joiner, d: float, w: float) -> None:
    if not s.powered or not s.fine:
        plain_chair(s, d - 0.03, w - 0.03)
        return
    for yaw in (45, 135):
        s.at(yaw=yaw).slab(0.3, 0.025, (0, 0.05 + yaw / 1e5), "dark")
    s.slab(0.025, 0.025, (0.05, 0.42), "metal", "xXyY")
    s.cushion((0.06 - d, d - 0.03), w - 0.04, (0.42, 0.5), "dark" if s.modern else "cloth", 0.03)
    s.at(0.09 - d, z=0.5, pitch=-83).cushion((-0.5, 0), w - 0.06, (-0.025, 0.04), "dark" if s.modern else "wood", 0.03)


@furniture
def throne(s: Joiner, d: float, w: float) -> None:
    s.slab(d, w, (0, 0.12), "stone")
    s.slab((-d, d - 0.25), w - 0.2, (0.12, 0.24), "stone")
    s.sheet((0.7 - d, d - 0.25), 0.35, 0.244, "red")
    back = [(-0.42, 0.24), (0.42, 0.24), (0.42, 1.8), (0, 2.2), (-0.42, 1.8)]
    s.plate(back, (0.05 - d, 0.17 - d), "wood" if s.rustic else "metal")
    s.flat(0.175 - d, [(0.72 * y, 0.85 * z + 0.1) for y, z in back], "red")
    s.cushion((0.17 - d, 0.75 - d), 0.33, (0.24, 0.72), "red")
    for side in (-1, 1):
        s.slab((0.17 - d, 0.78 - d), (side * 0.33, side * 0.43), (0.24, 0.95), "wood" if s.rustic else "metal")
        vessel(s.at(0.11 - d, side * 0.45, 0.24), [(0.06, 0), (0.05, 1.65), (0.085, 1.72), (0, 1.9)], "yellow")


@furniture
def theatre_seats(s: Joiner, d: float, w: float) -> None:
    count = 4 if s.fine else 1
    for y in parts(w - 0.02, count, 0.03):
        s.cushion((-d, 0.12 - d), y, (0.25 * s.fine, 0.96), "red")
        s.slab((0.12 - d, d - 0.06), y, (0.33, _SEAT), "red", "XZ")
    for across in middles((w - 0.025) * (count + 1) / count, count + 1):
        s.slab((0.02 - d, d - 0.08), (across - 0.025, across + 0.025), (0, 0.62), "dark" if s.powered else "wood")


@furniture
def floor_cushion(s: Joiner, d: float, w: float) -> None:
    s.cushion(d, w, (0, 0.13), soft=0.06)
