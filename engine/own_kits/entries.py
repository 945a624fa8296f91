"""The rows of an own kit's mapping."""

from dataclasses import asdict, dataclass, field
from typing import Any, NamedTuple

from ..catalogue import CLASS_NAMES
from ..validation import Malformed, validate

MAX_ENTRIES = 5000
# Size and pivot from the kit's grid, so that eaves overhang; the whole mesh stretched to the box; only scaled;
# or as it was modelled, put together with the kit's other meshes.
FITS = ("grid", "box", "scale", "kit")
# What a mesh may be, besides a piece class.
ROLES = {
    "corner_post": "Covers the corner where two walls meet",
    "corner_wall": "Two walls in one mesh, which meet at a corner",
    "door_insert": "A leaf for the doorways that it fits",
    "door_frame": "A surround for the doorways that it fits",
    "window_insert": "A window for the openings that it fits",
    "gabled_roof": "Both slopes in one mesh, over one cell or several",
    "gable_end": "Closes a gabled roof of its width",
}
FLAGS = ("flag", "flagpole")  # they have their origin under their pole
# The further sources that a kit may have.
PACKS = ("furniture", "added")


class Measures(NamedTuple):
    """In the source's units. After `turn` and less `origin`, +x is outdoors or up the slope, and z is 0 at the foot."""

    role: str  # the class or role that it was measured as
    turn: int = 0
    origin: tuple[float, ...] = (0, 0, 0)
    box: tuple[float, ...] = (0, 0, 0, 0, 0, 0)  # its low corner, then its high one
    opening: tuple[float, ...] = (0, 0, 0, 0)  # from y to y and from z to z; or the run and rise of a slope
    faces: tuple[float, ...] = (0, 0)  # the x of a wall's inner and outer surface
    arched: bool = False
    closed: bool = False  # an opening has its own window; a roof has its own gables; a parapet is crenellated
    rise: float = 0.0
    cells: tuple[int, ...] = (1, 1)  # that a roof spans, and that it runs along
    side: int = 0  # toward -y or +y: of a slope's verge, or of a half arch's pier
    leaf: int = -1  # which of a door's objects is its leaf
    solid: bool = False  # it is a whole block, of which one face is used
    plinth: float = 0.0  # the height of the base that stands out from a block
    size: float = 1.0  # furniture has a scale of its own: metres to a unit
    detail: int = 0  # triangles

    @property
    def extent(self) -> tuple[float, ...]:
        return tuple(high - low for low, high in zip(self.box[:3], self.box[3:], strict=True))

    @property
    def gap(self) -> tuple[float, float]:
        """The width and height of its opening."""
        return self.opening[1] - self.opening[0], self.opening[3] - self.opening[2]


@dataclass(frozen=True)
class Entry:
    """Its `repr` is in the keys of meshes in users' files, so later fields stay out of that."""

    mesh: str  # a file in the source folder, or an object in the source .blend
    piece_class: str  # or one of `ROLES`
    weight: float = 1.0  # its share among the class's entries; 0 leaves it out
    turn: int | None = None  # quarter turns that bring it to the class's facing; None finds them
    fit: str = FITS[0]
    family: str = field(default="", repr=False)  # a building keeps to one for its walls, and one for its roofs
    oddity: str = field(default="", repr=False)  # the word by which a prompt asks for it, though its weight is 0
    pack: str = field(default="", repr=False)  # one of `PACKS`, if it is not from the main source
    measures: Measures | None = field(default=None, repr=False)

    @property
    def is_measured(self) -> bool:
        """Whether its measures still hold, after any change by hand."""
        own = self.measures
        return self.fit == "kit" and own is not None and own.role == self.piece_class and self.turn in (None, own.turn)

    def to_json(self) -> dict[str, Any]:
        row = {key: value for key, value in asdict(self).items() if value != "" and key != "measures"}
        if self.measures:
            usual = Measures._field_defaults
            row["measures"] = {key: each for key, each in self.measures._asdict().items() if each != usual.get(key)}
        return row


def field_of(holder: Any, key: str, allowed: Any, default: Any = ...) -> Any:
    """`allowed` is a type, or the values."""
    if not isinstance(holder, dict) or (value := holder.get(key, default)) is ...:
        raise Malformed(f'"{key}" is missing')
    if isinstance(allowed, tuple) and isinstance(value, str):
        value = value.strip().lower().replace(" ", "_")
    if allowed is float:
        fine = type(value) in (int, float) and 0 <= value < 1e6
    else:
        fine = isinstance(value, allowed) if isinstance(allowed, type) else value in allowed
    if not fine:
        raise Malformed(f'"{key}" cannot be {value!r:.40}')
    return value


def measures_from(row: dict[str, Any]) -> Measures:
    found: dict[str, Any] = {"role": field_of(row, "role", str), "turn": field_of(row, "turn", (0, 1, 2, 3), 0)}
    for key, usual in Measures._field_defaults.items():
        if key in row and isinstance(usual, tuple):
            found[key] = tuple(validate(row[key], [int if key == "cells" else float], f'"{key}"'))
            if len(found[key]) != len(usual) or (key == "cells" and min(found[key]) < 1):
                raise Malformed(f'"{key}" cannot be {row[key]!r:.40}')
        elif key in row:
            found[key] = validate(row[key], type(usual), f'"{key}"')
    return Measures(**found)


def _entry(number: int, row: Any) -> Entry:
    try:
        mesh, name = field_of(row, "mesh", str), field_of(row, "piece_class", (*CLASS_NAMES, *ROLES))
        return Entry(
            mesh,
            name,
            field_of(row, "weight", float, 1),
            field_of(row, "turn", (None, 0, 1, 2, 3), None),
            "kit" if name in ROLES else field_of(row, "fit", FITS, FITS[0]),
            field_of(row, "family", str, ""),
            field_of(row, "oddity", str, ""),
            field_of(row, "pack", ("", *PACKS), ""),
            measures_from(field_of(row, "measures", dict)) if row.get("measures") else None,
        )
    except Malformed as error:
        raise Malformed(f"entry {number}: {error}") from error


def entries_of(document: Any) -> tuple[Entry, ...]:
    if len(rows := field_of(document, "entries", list)) > MAX_ENTRIES:
        raise Malformed(f"it has {len(rows):,} entries, and the limit is {MAX_ENTRIES:,}")
    return tuple(_entry(*numbered) for numbered in enumerate(rows))
