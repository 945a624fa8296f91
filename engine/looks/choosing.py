"""What each role wears: the brief's word, or else the seed's choice among the habits of the type and style."""

from collections.abc import Sequence
from dataclasses import replace
from random import Random
from typing import Any

from ..brief.document import Brief, part_of, value_at, wants
from ..brief.themes import completed
from ..brief.vocabulary import SETTINGS
from ..building_types import TYPES, styled
from .finish import OPENING_FORMS, WIDE_EAVES, Finish
from .materials import MATERIALS
from .materials.dressing import ALSO_PAINTED
from .paints import blended, mixed
from .palettes import USUAL_PALETTE, Coat, of_family
from .style import Style
from .styles import STYLES

# The roles that a part's colour or material goes on, where they are not named after it.
_PART_ROLES = {
    "shutters": ("shutter",),
    "flower box": ("flowers",),
    "window": ("joinery",),
    "columns": ("column",),
    "porch": ("column",),
    "round door": ("door",),
    "arcade": ("column",),
    "neon": ("neon", "glow"),
    **{kind: ("door", kind.replace(" ", "_")) for kind in ("barn door", "hangar door", "hayloft door")},
}
# The parts that are blocks, with the role that takes their colour.
BLOCK_PARTS = {"tower": "wall", "wing": "wall", "dome": "roof", "spire": "roof"}
MASONRY = {"masonry", "stone"}  # a roof of these is of the walls' own material
TONES = {"dark": 84, "pale": 215}  # the most and the least that a colour's strongest channel has
_LIGHTS = ("red", "orange", "yellow", "green", "blue", "purple", "pink")
RAILINGS = {"metal": "bars", "planks": "pickets", "timber": "pickets"}  # by a balcony's material
_PAINTABLE = ("plaster", "planks", "metal", "adobe")
_DRESSED = ("stone", "marble")
_TIMBER_WALLS = ("timber", "planks", "logs", "lacquer")


def roles_of_part(kind: str) -> tuple[str, ...]:
    return (*_PART_ROLES.get(kind, (kind.replace(" ", "_"),)), *ALSO_PAINTED.get(kind, ()))


def family_of(coat: Coat) -> str:
    return MATERIALS[coat.material].family


def in_colour(coat: Coat, colour: str | None) -> Coat:
    family = "light" if MATERIALS[coat.material].emission else family_of(coat)
    return coat._replace(colour=mixed(colour, family)) if colour else coat


def _toned(coat: Coat, tone: str) -> Coat:
    channels = bytes.fromhex(coat.colour)
    factor = (min, max)[tone == "pale"](TONES[tone] / max(*channels, 1), 1)
    return coat._replace(colour=bytes(round(channel * factor) for channel in channels).hex())


class Painter:
    """With no seed, each choice is the style's first."""

    def __init__(self, brief: Brief, kit: str, built_type: str | None, seed: int | None) -> None:
        self.brief, self.style, self.seed = completed(brief, built_type), STYLES[kit], seed
        self.type = styled(built_type, kit) if built_type and built_type in TYPES else None
        if self.type and "kit" in brief:  # it was chosen for its own walls
            self.type = replace(self.type, walls=(), wall_colours=())

    def pick(self, choices: Sequence[Any], purpose: str) -> Any:
        """Each purpose has its own chance, so that asking for one thing changes nothing else."""
        return choices[0] if self.seed is None else Random(f"{self.seed} {purpose}").choice(choices)

    def happens(self, chance: float, purpose: str) -> bool:
        return self.seed is not None and Random(f"{self.seed} {purpose}").random() < chance

    def covering(self, role: str, asked: str | None, usual: Sequence[str], purpose: str = "") -> Coat:
        """What walls or roofs are made of."""
        own = self.style.coats(role)
        # A style that was asked for keeps to its own materials, if the type has any of them.
        shared = [family for family in usual if family in map(family_of, own) or (role == "roof" and family in MASONRY)]
        families = [asked] if asked else (shared if "style" in self.brief else ()) or usual
        family = self.pick(families, f"{role} family") if families else ""
        if role == "roof" and family in MASONRY:
            walls = self.walls()
            if not asked or family_of(walls) == asked:
                return walls
        others = [self.style.coats("spare"), self.style.coats("base")] if role == "wall" else []
        suited = of_family(family, own, *others, role=role) if family else own
        return self.pick(suited or own, role + purpose)

    def walls(self, purpose: str = "") -> Coat:
        asked, colour = value_at(self.brief, "walls.material"), value_at(self.brief, "walls.colour")
        if wants(self.brief, "camouflage") and asked in (None, "concrete") and not colour:
            return self.style.coats("camouflaged_concrete")[0]
        usual: Sequence[str] = self.type.walls if self.type else ()
        if value_at(self.brief, "walls.palette"):
            usual = [each for each in map(family_of, self.style.coats("wall")) if each in _PAINTABLE] or ["plaster"]
        coat = self.covering("wall", asked, usual, purpose)
        coat, setting = (
            in_colour(coat, colour or self.usual_colours(coat)[0]),
            SETTINGS.get(self.brief.get("setting", "")),
        )
        tone = value_at(self.brief, "walls.tone") or ("dark" if setting and setting.dark and not colour else None)
        return _toned(coat, tone) if tone else coat

    def roofing(self) -> Coat:
        return self.covering("roof", value_at(self.brief, "roof.material"), self.type.roofings if self.type else ())

    def usual_colours(self, walls: Coat) -> tuple[str, str]:
        """The type's first and second."""
        said = value_at(self.brief, "walls.colour") or family_of(walls) not in _PAINTABLE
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
            role
            for role in USUAL_PALETTE | style.materials
            if " " not in role and role not in ("base", "spare", "roof", "dome", "spire")
        ]
        coats = {role: self.pick(style.coats(role), role + purpose) for role in roles} | {"wall": walls}
        if family_of(walls) in _TIMBER_WALLS and MATERIALS[coats["trim"].material].pattern == "grained":
            coats["timber"] = coats["trim"]
        is_said = value_at(self.brief, "walls.colour") or value_at(self.brief, "walls.tone")
        if is_said and family_of(walls) in _DRESSED and MATERIALS[coats["trim"].material].pattern == "mottled":
            # Stone of a colour that was asked for has dressings from the same quarry.
            coats["trim"] = coats["trim"]._replace(colour=blended(walls.colour, coats["trim"].colour, 0.25))
        if family_of(walls) == "stone" and family_of(coats["chimney"]) == "stone":
            coats["chimney"] = coats["chimney"]._replace(colour=walls.colour)
        if family_of(walls) == "glass":
            coats["glass"] = walls
            if value_at(self.brief, "walls.colour") == "black":  # pale frames would outshine it
                coats |= {role: coats[role]._replace(colour="26282c") for role in ("trim", "joinery")}
        if walls.material == "camouflaged_concrete":
            coats |= {"trim": walls, "deck": walls}
        coats["log_ends"] = coats["log_ends"]._replace(colour=walls.colour)
        coats["column"] = coats["timber" if self.forms().get("column", style.column) in ("post", "turned") else "trim"]
        if not (value_at(self.brief, "walls.colour") or self.usual_colours(walls)[0]):
            coats |= {"barn_door": coats["door"], "barn_trim": coats["timber"]}
        return coats | self.parts(style, coats)

    def parts(self, style: Style, coats: dict[str, Coat]) -> dict[str, Coat]:
        """The roles that the brief's parts give a material or a colour."""
        found = {}
        usual = [{"kind": kind, **said} for kind, said in self.type.details.items()] if self.type else []
        for part in (*usual, *self.brief.get("parts", [])):
            if part["kind"] not in BLOCK_PARTS and part.keys() & {"material", "colour"}:
                for role in filter(lambda role: role in coats or role in MATERIALS, roles_of_part(part["kind"])):
                    coat = coats.get(role) or style.coats(role)[0]
                    made_of = (
                        of_family(part["material"], style.coats(role))
                        if part.get("material", family_of(coat)) != family_of(coat)
                        else ()
                    )
                    # Glazing and framing are geometry, which a part does not have.
                    if made_of and MATERIALS[made_of[0].material].relief not in ("curtain", "framed"):
                        coat = made_of[0]
                    found[role] = in_colour(coat, part.get("colour"))
        window = part_of(self.brief, "window") or {}
        if window.get("form") == "stained":
            found["glass"] = style.coats("stained_panes")[0]
        if window.get("colour") in _LIGHTS or window.get("colour", "").startswith("#"):
            found |= {role: in_colour(style.coats(role)[0], window["colour"]) for role in ("lit_pane", "dim_pane")}
        return found

    def forms(self) -> dict[str, Any]:
        brief = self.brief
        forms: dict[str, Any] = {
            f"{kind}_form": form
            for kind in ("window", "door")
            if (form := (part_of(brief, kind) or {}).get("form")) in OPENING_FORMS
        }
        forms |= {"verge": gable} if (gable := value_at(brief, "roof.gable")) else {}
        forms |= {"overhang": WIDE_EAVES} if value_at(brief, "roof.eaves") or (self.type and self.type.eaves) else {}
        if railing := RAILINGS.get((part_of(brief, "balcony") or {}).get("material", "")):
            forms["railing"] = railing
        elif wants(brief, "roof railing"):
            forms["railing"] = RAILINGS["metal"]
        if wants(brief, "columns") and value_at(brief, "walls.material") in _DRESSED and self.style.column == "post":
            forms["column"] = "classical"
        # A generated building has these as pieces and dressing of their own.
        drawn = [
            name
            for name in ("chimneys", "shutters", "arrow_slits")
            if getattr(self.style, name) and self.seed is not None
        ]
        return forms | dict.fromkeys(drawn, False)
