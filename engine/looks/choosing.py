"""From a brief, a type, a style and a seed to the finishes of a building's parts."""

from collections.abc import Sequence
from random import Random
from typing import Any

from ..brief.document import Brief, part_of, value_at
from ..building_types import TYPES, styled
from ..massing.blocks import MAIN_KINDS, Block
from .finish import OPENING_FORMS, Finish
from .materials import MATERIALS
from .paints import PASTELS, mixed
from .palettes import ROOF_FAMILIES, USUAL_PALETTE, WALL_FAMILIES, Coat, of_family
from .style import Style
from .styles import STYLES

# A finish as JSON, with the keys that say where it goes. A later rule lies over an earlier one.
Rule = dict[str, Any]

# The roles that a part's colour or material goes on, where they are not named after it.
_PART_ROLES = {
    "shutters": ("shutter",),
    "flower box": ("flowers",),
    "window": ("joinery",),
    "columns": ("column",),
    "neon": ("neon", "glow"),
    **{kind: ("door", kind.replace(" ", "_")) for kind in ("barn door", "hangar door", "hayloft door")},
}
# The parts that are blocks, with the role that takes their colour.
BLOCK_PARTS = {"tower": "wall", "wing": "wall", "dome": "roof", "spire": "roof"}
_ROOFS_OF_PART = {"dome": ("dome", "onion"), "spire": ("spire", "conical")}
_MASONRY = {"masonry", "stone"}  # a roof of these is of the walls' own material
_PAINTABLE = ("plaster", "planks", "metal", "adobe")
_LIGHT_WALLS = ("timber", "planks", "plaster", "lacquer")  # that may stand on a base
_TIMBER_WALLS = ("timber", "planks", "logs", "lacquer")


def roles_of_part(kind: str) -> tuple[str, ...]:
    return _PART_ROLES.get(kind, (kind.replace(" ", "_"),))


def blocks_of_part(kind: str, blocks: Sequence[Block]) -> list[Block]:
    if kind in _ROOFS_OF_PART:
        return [block for block in blocks if block.roof in _ROOFS_OF_PART[kind]]
    return [block for block in blocks[kind == "wing" :] if block.kind in (MAIN_KINDS if kind == "wing" else (kind,))]


def _family(coat: Coat) -> str:
    return MATERIALS[coat.material].family


def _painted(coat: Coat, colour: str | None) -> Coat:
    family = "light" if MATERIALS[coat.material].emission else _family(coat)
    return coat._replace(colour=mixed(colour, family)) if colour else coat


def _rule(coats: dict[str, Coat], **rest: Any) -> Rule:
    tables = ({role: coat[field] for role, coat in coats.items()} for field in (0, 1))
    return dict(zip(("materials", "colours"), tables, strict=True)) | rest


class _Painter:
    """With no seed, each choice is the style's first."""

    def __init__(self, brief: Brief, kit: str, built_type: str | None, seed: int | None) -> None:
        self.brief, self.style, self.seed = brief, STYLES[kit], seed
        self.type = styled(built_type, kit) if built_type and built_type in TYPES else None

    def pick(self, choices: Sequence[Any], purpose: str) -> Any:
        """Each purpose has its own chance, so that asking for one thing changes nothing else."""
        return choices[0] if self.seed is None else Random(f"{self.seed} {purpose}").choice(choices)

    def covering(self, role: str, asked: str | None, usual: Sequence[str], purpose: str = "") -> Coat:
        """What walls or roofs are made of."""
        own = self.style.coats(role)
        shared = [family for family in usual if family in map(_family, own) or (role == "roof" and family in _MASONRY)]
        families = [asked] if asked else shared or usual
        family = self.pick(families, f"{role} family") if families else ""
        if role == "roof" and family in _MASONRY:
            return self.walls()
        suited = of_family(family, own, self.style.coats("base") * (role == "wall"), role=role) if family else own
        return self.pick(suited or own, role + purpose)

    def walls(self, purpose: str = "") -> Coat:
        asked, colour = value_at(self.brief, "walls.material"), value_at(self.brief, "walls.colour")
        usual = self.type.walls if self.type else ()
        if value_at(self.brief, "walls.palette"):
            usual = [each for each in map(_family, self.style.coats("wall")) if each in _PAINTABLE] or ["plaster"]
        coat = self.covering("wall", asked, usual, purpose)
        return _painted(coat, colour or self.usual_colours(coat)[0])

    def usual_colours(self, walls: Coat) -> tuple[str, str]:
        """The type's first and second."""
        said = value_at(self.brief, "walls.colour") or _family(walls) not in _PAINTABLE
        first, _, second = (
            "" if said or not self.type else self.pick(self.type.wall_colours or [""], "paint")
        ).partition("/")
        return first, second

    def usual_roof_colour(self) -> str:
        is_open = self.type and not value_at(self.brief, "roof.material")
        return str(self.pick(self.type.roof_colours or [""], "roof paint")) if self.type and is_open else ""

    def with_walls(self, walls: Coat, purpose: str = "") -> dict[str, Coat]:
        """Every role, as it suits these walls."""
        style = Finish.of(materials={"wall": walls.material}).on(self.style)
        roles = [
            role for role in USUAL_PALETTE | style.materials if " " not in role and role not in ("base", "roof", "dome")
        ]
        coats = {role: self.pick(style.coats(role), role + purpose) for role in roles} | {"wall": walls}
        if _family(walls) in _TIMBER_WALLS and MATERIALS[coats["trim"].material].pattern == "grained":
            coats["timber"] = coats["trim"]
        coats["log_ends"] = coats["log_ends"]._replace(colour=walls.colour)
        coats["column"] = coats["timber" if style.column in ("post", "turned") else "trim"]
        return coats | self.parts(style, coats)

    def parts(self, style: Style, coats: dict[str, Coat]) -> dict[str, Coat]:
        """The roles that the brief's parts give a material or a colour."""
        found = {}
        for part in self.brief.get("parts", []):
            if part["kind"] not in BLOCK_PARTS and part.keys() & {"material", "colour"}:
                for role in filter(lambda role: role in coats or role in MATERIALS, roles_of_part(part["kind"])):
                    coat = coats.get(role) or style.coats(role)[0]
                    made_of = of_family(part["material"], style.coats(role)) if "material" in part else ()
                    # Glazing and framing are geometry, which a part does not have.
                    if made_of and MATERIALS[made_of[0].material].relief not in ("curtain", "framed"):
                        coat = made_of[0]
                    found[role] = _painted(coat, part.get("colour"))
        return found

    def forms(self) -> dict[str, Any]:
        brief = self.brief
        forms: dict[str, Any] = {
            f"{kind}_form": form
            for kind in ("window", "door")
            if (form := (part_of(brief, kind) or {}).get("form")) in OPENING_FORMS
        }
        # A generated building has these as pieces and dressing of their own.
        drawn = [
            name
            for name in ("chimneys", "shutters", "arrow_slits")
            if getattr(self.style, name) and self.seed is not None
        ]
        return forms | dict.fromkeys(drawn, False)

    def whole(self) -> Rule:
        brief, walls = self.brief, self.walls()
        coats = self.with_walls(walls)
        roof = self.covering("roof", value_at(brief, "roof.material"), self.type.roofings if self.type else ())
        colour = value_at(brief, "roof.colour")
        if colour and not value_at(brief, "roof.material") and _family(roof) in ("thatch", "turf"):
            roof = of_family("shingles", self.style.coats("roof"), role="roof")[0]
        # A flat roof is a deck.
        deck = roof if value_at(brief, "roof.material") in ("turf", "metal") else coats["deck"]
        coats |= {"roof": _painted(roof, colour or self.usual_roof_colour()), "deck": _painted(deck, colour)}
        return _rule(coats, forms=self.forms())

    def second_colour(self, blocks: Sequence[Block]) -> list[Rule]:
        """Stripes by storey on towers, a band on panels or where stripes were asked for, and otherwise the trim."""
        walls = self.walls()
        if not (colour := value_at(self.brief, "walls.second_colour") or self.usual_colours(walls)[1]):
            return []
        stripes = value_at(self.brief, "walls.pattern") == "stripes"
        tallest = max(blocks, key=lambda block: block.storeys, default=None)
        is_tower = bool(self.type and self.type.stacked)
        if tallest and tallest.storeys > 2 and (is_tower or (stripes and tallest.kind == "tower")):
            towers = [block.name for block in blocks if block.kind == "tower" or block is tallest]
            first = self.walls().colour
            # The darker colour makes the stripes, so that a house at the tower's foot is pale.
            dark, pale = sorted(
                (mixed(value_at(self.brief, "walls.colour") or first), mixed(colour)),
                key=lambda each: sum(bytes.fromhex(each)),
            )
            return [
                {"colours": {"wall": pale}},
                {"colours": {"wall": dark}, "blocks": towers, "bands": 1 + tallest.storeys // 10},
            ]
        if stripes or self.style.striped:
            return [_rule({"accent": Coat("enamel", mixed(colour))}, forms={"striped": True})]
        return [{"colours": dict.fromkeys(("trim", "timber", "column"), mixed(colour))}]

    def row(self, blocks: Sequence[Block]) -> list[Rule]:
        """Each house of a row has its own walls and door."""
        palette = value_at(self.brief, "walls.palette")
        houses = [block for block in blocks if block.kind in MAIN_KINDS]
        in_a_row = self.brief.get("units", 1) > 1 or (self.type and self.type.doors_in_a_row)
        if not palette and not (len(houses) > 1 and in_a_row):
            return []
        rules, start = [], self.pick(range(len(PASTELS)), "pastel")
        for number, house in enumerate(sorted(houses, key=lambda block: (block.x0, block.y0))):
            walls = self.walls(f" {number}")
            if palette or (_family(walls) == "plaster" and not value_at(self.brief, "walls.colour")):
                walls = walls._replace(colour=PASTELS[(start + number) % len(PASTELS)])
            coats = self.with_walls(walls, f" {number}")
            rules.append(_rule({role: coats[role] for role in ("wall", "door", "shutter")}, blocks=[house.name]))
        return rules

    def masonry(self, walls: Coat, **where: Any) -> Rule:
        """Other walls, with the trim that suits them."""
        coats = self.with_walls(walls)
        return _rule({role: coats[role] for role in ("wall", "trim")}, **where)

    def base(self, blocks: Sequence[Block]) -> list[Rule]:
        own = self.style.coats("base")
        if asked := value_at(self.brief, "walls.base"):
            return [self.masonry(self.pick(of_family(asked, own, self.style.coats("wall")), "base"), storey=0)]
        said = self.brief.get("walls", {}).keys() - {"material"} or value_at(self.brief, "walls.material") not in (
            None,
            "timber",
        )
        is_usual = self.seed is not None and Random(f"{self.seed} based").random() < self.style.based
        tall = [block.name for block in blocks if block.storeys > 1 and block.kind != "hall"]
        if is_usual and tall and not said and _family(self.walls()) in _LIGHT_WALLS:
            return [self.masonry(self.pick(own, "base"), storey=0, blocks=tall)]
        return []

    def block_parts(self, blocks: Sequence[Block]) -> list[Rule]:
        rules = []
        for kind, role in BLOCK_PARTS.items():
            part, names = part_of(self.brief, kind) or {}, [block.name for block in blocks_of_part(kind, blocks)]
            family, colour = part.get("material"), part.get("colour")
            if not names or not (family or colour):
                continue
            if role == "wall" and family in (None, *WALL_FAMILIES):
                walls = self.covering("wall", family, ()) if family else self.walls()
                rules.append(self.masonry(_painted(walls, colour), blocks=names))
            else:
                roof = self.covering("roof", family if family in (*ROOF_FAMILIES, *WALL_FAMILIES) else "metal", ())
                rules.append(_rule({"roof": _painted(roof, colour)}, blocks=names))
        return rules

    def domes(self, blocks: Sequence[Block]) -> list[Rule]:
        """Left to itself, a dome is smooth: neither thatched nor tiled in rolls."""
        names = [block.name for block in blocks_of_part("dome", blocks)]
        if (
            not names
            or value_at(self.brief, "roof.material")
            or _MASONRY & set(self.type.roofings if self.type else ())
        ):
            return []
        coat = _painted(
            self.pick(self.style.coats("dome"), "dome"), value_at(self.brief, "roof.colour") or self.usual_roof_colour()
        )
        return [_rule({"roof": coat}, blocks=names)]


def rules_for(
    brief: Brief, kit: str, built_type: str | None = None, seed: int | None = None, blocks: Sequence[Block] = ()
) -> list[Rule]:
    """The first is for the whole building. An untextured kit takes none."""
    if not STYLES[kit].detailed:
        return []
    painter = _Painter(brief, kit, built_type, seed)
    parts = (painter.row, painter.second_colour, painter.base, painter.domes, painter.block_parts)
    return [painter.whole(), *(rule for part in parts for rule in part(blocks))]
