"""What rooms are finished with, by their purpose and the building's style. Coats are listed as in a palette."""

from dataclasses import dataclass, field
from typing import Literal, NamedTuple


class Scheme(NamedTuple):
    wall: str  # or BARE
    floor: str
    dado: str = ""  # the lowest metre of the wall, under a rail


BARE = "bare"  # the outer walls' own stone, brick or boards
# Each purpose has the scheme of its group, unless an interior names the purpose itself.
GROUPS = {
    **dict.fromkeys(("hall", "corridor", "stair", "classroom", "shop floor"), "hall"),
    **dict.fromkeys(("living room", "dining room"), "parlour"),
    **dict.fromkeys(("study", "library", "office", "bar"), "study"),
    **dict.fromkeys(("store room", "workshop", "garage", "stable", "cell"), "service"),
    **{name: name for name in ("kitchen", "bathroom", "bedroom", "nave")},
}
# In these types the walls are bare, but for the rooms that are listed after them.
BARE_TYPES = (
    *("castle", "gatehouse", "tower", "lighthouse", "bunker", "prison", "tomb", "pyramid", "monastery", "chapel"),
    *("church", "cathedral", "barn", "shed", "windmill", "watermill", "forge", "warehouse", "factory", "hangar"),
    *("cabin", "hut", "longhouse"),
)
_NEVER_BARE = ("bathroom", "office")
OPEN_TO_THE_ROOF = ("nave", "stable", "workshop")
SIDES = ("ahead", "left", "behind", "right")  # of a piece, by quarter turns
# The roles that only a room sees.
_INNER_ROLES = frozenset((
    "lining", "far_lining", "dado", "far_dado", "bare", "partition", "woodwork", "moulding", "beam", "ceiling",
    "flooring", "boards", "inner_door",
))  # fmt: skip


def is_inner(role: str) -> bool:
    return role in _INNER_ROLES


def is_bare(built_type: str, purpose: str) -> bool:
    """Whether a room's walls are left as they were built."""
    from ..building_types import TYPES  # which name styles

    return built_type in TYPES and TYPES[built_type].main_type in BARE_TYPES and purpose not in _NEVER_BARE


@dataclass(frozen=True)
class Interior:
    schemes: dict[str, Scheme] = field(hash=False)  # by group or purpose; "hall" also serves any that it lacks
    woodwork: str  # skirting, rails and casings
    leaf: Literal["panelled", "ledged", "latticed", "sliding", "flush"]
    ceiling: Literal["beams", "cornice", "ribs", "plain"]
    beams: str = "oak 5a3f28"  # and rafters
    hard_floor: str = "flagstones"  # on the ground, in a type whose walls are bare
    soffit: str = "inner_plaster f2eee4"  # ceilings, and the undersides of roofs
    bare_soffit: str = "matchboards 9c7b52"  # over bare walls
    is_always_lined: bool = False
    door: str = ""  # where it is not of the woodwork

    @property
    def palette(self) -> dict[str, str]:
        return {"woodwork": self.woodwork, "beam": self.beams, "inner_door": self.door or self.woodwork}

    def scheme(self, purpose: str) -> Scheme:
        return self.schemes.get(purpose) or self.schemes.get(GROUPS.get(purpose, ""), self.schemes["hall"])


_STRAW = Scheme(BARE, "strewn_straw")
_SCREED = Scheme(BARE, "screed")
_DARK_BOARDS, _PALE_BOARDS = "floorboards 7d5838", "floorboards c9a878"

RUSTIC = Interior(
    {"hall": Scheme("inner_plaster e6dcc4", "flagstones"),
     "parlour": Scheme("inner_plaster e6dcc4 e3cfa0", "floorboards 8f6a42", "matchboards 7a5636 6b4a2e"),
     "study": Scheme("inner_plaster e6dcc4", "floorboards 8f6a42", "panelling 6b4a2e"),
     "kitchen": Scheme("inner_plaster ece6d6", "quarry_tiles"),
     "bathroom": Scheme("inner_plaster ece6d6", "flagstones", "wall_tiles cfd8d2"),
     "bedroom": Scheme("inner_plaster e3cfa0 d9bfa8 c5ccb4", "floorboards 8f6a42"),
     "nave": Scheme(BARE, "flagstones"), "service": Scheme(BARE, "flagstones"), "stable": _STRAW},
    "oak 5a3f28", "ledged", "beams", door="pine 8a643c",
)  # fmt: skip
BOARDED = Interior(
    RUSTIC.schemes
    | {"hall": Scheme("matchboards b08d5e", "floorboards"), "service": Scheme(BARE, "floorboards"),
       "parlour": Scheme("matchboards b08d5e", "floorboards", "matchboards 6b4a2e 4f6658 7f3a2c"),
       "study": Scheme("striped_paper 8f5a44 6b7a5c", "floorboards", "panelling 6b4a2e"),
       "kitchen": Scheme("inner_plaster ece6d6", "floorboards", "matchboards 7d9488 8fa3b0"),
       "bedroom": Scheme("matchboards d6c8a8 a9b8b5 b08d5e", "floorboards"), "nave": Scheme(BARE, "floorboards")},
    "oak 6b4a2e", "ledged", "beams", "oak 6b4a2e", "floorboards", "matchboards b08d5e", door="pine",
)  # fmt: skip
PERIOD = Interior(
    {"hall": Scheme("inner_plaster e3d6b4 d5d9c8", "chequer_tiles", "panelling ece8dd"),
     **dict.fromkeys(("corridor", "stair"), Scheme("inner_plaster e3d6b4 d5d9c8", _DARK_BOARDS, "panelling ece8dd")),
     "classroom": Scheme("inner_plaster e3d6b4", _DARK_BOARDS, "matchboards 5f7d68"),
     "parlour": Scheme("striped_paper a9bca3 d9c48f a8bccb c99a8a", "parquet", "panelling ece8dd"),
     "study": Scheme("striped_paper 5c7a62 94504a 5a6f8c", "parquet", "panelling 5f3c24"),
     "kitchen": Scheme("inner_plaster ece6d0", "quarry_tiles", "wall_tiles"),
     "bathroom": Scheme("inner_plaster d3e0de", "chequer_tiles", "wall_tiles"),
     "bedroom": Scheme("sprigged_paper e3cfc4 ccd6dc e0dab8", _DARK_BOARDS),
     "nave": Scheme(BARE, "flagstones"), "service": Scheme(BARE, "flagstones"), "stable": _STRAW, "garage": _SCREED},
    "white_paint", "panelled", "cornice",
)  # fmt: skip
SOUTHERN = Interior(
    {"hall": Scheme("inner_plaster f0e9d8", "quarry_tiles", "star_tiles - 3f8f86"),
     "parlour": Scheme("inner_plaster f0e9d8 e8cf9c", "quarry_tiles"),
     "study": Scheme("inner_plaster e8cf9c dbb090", "quarry_tiles"),
     **dict.fromkeys(("kitchen", "bathroom"), Scheme("inner_plaster f0e9d8", "floor_tiles d9cbb0", "star_tiles")),
     "bedroom": Scheme("inner_plaster f0e9d8 c9d9dc e8c9b0", "quarry_tiles"),
     "nave": Scheme("inner_plaster f0e9d8", "floor_tiles d9cbb0", "star_tiles - 3f8f86"),
     "service": Scheme(BARE, "flagstones"), "stable": _STRAW, "garage": _SCREED},
    "oak 5f4028", "panelled", "beams", "oak 5f4028",
)  # fmt: skip
EASTERN = Interior(
    {"hall": Scheme("paper_screens", _DARK_BOARDS, "matchboards 8f6a42"), "parlour": Scheme("paper_screens", "tatami"),
     "study": Scheme("inner_plaster d9c9a3", _DARK_BOARDS, "panelling 4a2a20"),
     "bedroom": Scheme("inner_plaster d9c9a3 c4c4a0", "tatami"),
     "kitchen": Scheme("inner_plaster e6dcc4", "flagstones", "matchboards 6b4a2e"),
     "bathroom": Scheme("matchboards c9a878", "floor_tiles 6f7270"),
     "nave": Scheme("inner_plaster e6dcc4", _DARK_BOARDS, "panelling 8c2c1e"),
     "service": Scheme(BARE, "flagstones"), "stable": _STRAW},
    "oak 4a2a20", "latticed", "beams", "oak 4a2a20", soffit="matchboards b08d5e",
)  # fmt: skip
MODERN = Interior(
    {"hall": Scheme("inner_plaster f0eee8", _PALE_BOARDS),
     "parlour": Scheme("inner_plaster f0eee8 dcd8cf c9d1cc", _PALE_BOARDS),
     "study": Scheme("inner_plaster c4ccd1 d9d2c2", "carpet 6f7782"), "bar": Scheme("matchboards 8f6a42", "parquet"),
     "shop floor": Scheme("inner_plaster f0eee8", "floor_tiles"),
     "classroom": Scheme("inner_plaster ece6c8", "screed 9fb0a8"),
     "kitchen": Scheme("inner_plaster f0eee8", "floor_tiles", "wall_tiles"),
     "bathroom": Scheme("wall_tiles - c4dce0", "floor_tiles 8c9296"),
     "bedroom": Scheme("inner_plaster c4d1dc e6d9c4 cfd9c4", "carpet b8ab98"),
     "nave": Scheme("inner_plaster f0eee8", "floor_tiles"), "service": _SCREED, "stable": _STRAW},
    "white_paint", "flush", "plain", "pine b08d5e", "screed", bare_soffit="inner_plaster d9d6cf",
    door="veneer",
)  # fmt: skip
SUBURBAN = Interior(
    MODERN.schemes
    | {"hall": Scheme("inner_plaster e8e0cc", "floorboards"),
       "parlour": Scheme("inner_plaster d9d2b8 bfccc0 c4cfd9", "floorboards", "panelling ece8dd"),
       "bedroom": Scheme("sprigged_paper e3cfc4 ccd6dc, inner_plaster c4d1dc", "carpet b8ab98")},
    "white_paint", "panelled", "cornice", "pine b08d5e", "screed",
)  # fmt: skip
INDUSTRIAL = Interior(
    MODERN.schemes
    | {"hall": _SCREED, "parlour": Scheme(BARE, _DARK_BOARDS), "nave": _SCREED, "bar": Scheme(BARE, _DARK_BOARDS),
       "study": Scheme("inner_plaster d9d6c8", "carpet 5f666b", "inner_plaster 6b8078"),
       "shop floor": _SCREED, "bedroom": Scheme("inner_plaster d9d6c8", _DARK_BOARDS)},
    "steel 3d4347", "flush", "ribs", "steel 3d4347", "screed", bare_soffit="inner_plaster b5b3ad",
    door="steel 6b8078",
)  # fmt: skip
SCI_FI = Interior(
    {"hall": Scheme("wall_panels", "deck_plates", "wall_panels 7d8794"),
     "parlour": Scheme("wall_panels", "carpet 55606f", "wall_panels c9803f 4f86b0"),
     "bedroom": Scheme("wall_panels c9d6e0 ddd6c9", "carpet 55606f"),
     **dict.fromkeys(("kitchen", "bathroom"), Scheme("wall_panels", "floor_tiles", "wall_panels 8fc4c9")),
     "service": Scheme("wall_panels 9aa2ab", "deck_plates", "wall_panels c9a53a")},
    "steel 4d5560", "sliding", "ribs", "steel 4d5560", "deck_plates", "wall_panels", is_always_lined=True,
    door="steel aab2bb",
)  # fmt: skip
CYBERPUNK = Interior(
    {"hall": Scheme("wall_panels 7d7f94", "deck_plates 55555f", "wall_panels 3f404f"),
     "parlour": Scheme("wall_panels 80709c 648a94", "screed 66666e"),
     "bedroom": Scheme("wall_panels 94708f 6f7fa3", "carpet 45405a"),
     **dict.fromkeys(("kitchen", "bathroom"), Scheme("wall_tiles 8fb5b0", "floor_tiles 55595f")),
     "service": Scheme("wall_panels 6f717d", "screed 66666e")},
    "steel 24262d", "sliding", "ribs", "steel 24262d", "deck_plates 55555f", "wall_panels 6f717d",
    is_always_lined=True, door="steel",
)  # fmt: skip
