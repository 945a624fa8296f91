"""Which buildings a street is to have: those that are named, its landmarks, and a draw from its mix for the rest."""

import json
import zlib
from collections import Counter, defaultdict
from random import Random
from typing import NamedTuple

import numpy as np

from ..brief.document import Brief, part_of, tidied
from ..brief.sizes import SIZES
from ..brief.wishes import type_to_build
from ..building_types import TYPES
from .reading import StreetBrief
from .settlements import FAMILY_PLACES, OLD_STYLES, PLACES, STAND_INS, TRADES, TREES, Mix

_LOOK = ("style", "kit", "walls", "roof", "condition", "detail")
LIVED_IN = ("home", "trade")

_HEIGHTS = {"storeys", "height", "rise"}
_PER_LANDMARK = 75.0  # metres of frontage
_LEAST_OF_A_PLURAL = 2
_BEFORE_STEEL = set(OLD_STYLES) - {"western"}


class Order(NamedTuple):
    """One building to make, or a terrace of them."""

    words: str
    brief: Brief
    seed: int
    role: str = "filler"  # or "named", "landmark" or "terrace"

    @property
    def type(self) -> str:
        return type_to_build(self.brief)

    @property
    def place(self) -> str:
        kind = TYPES[self.type]
        return PLACES.get(kind.main_type, FAMILY_PLACES[kind.family])


def seed_of(*parts: object) -> int:
    return zlib.crc32(json.dumps(parts, sort_keys=True).encode()) >> 1


def brief_of(entry: str) -> Brief:
    """Of a mix."""
    size, _, name = entry.partition(" ")
    return tidied({"type": name, "size": size} if size in SIZES else {"type": entry})


def with_shared(own: Brief, shared: Brief, everything: bool = False) -> Brief:
    """A home or a shop takes `everything`, and any other building only the look. What it says itself comes first."""
    taken = {key: value for key, value in shared.items() if everything or key in _LOOK}
    if not everything and "roof" in taken:  # a chapel among flat roofs keeps its own
        taken["roof"] = {key: value for key, value in taken["roof"].items() if key != "form"}
    lists = {key: [*own[key], *taken[key]] for key in ("parts", "condition") if key in own and key in taken}
    return tidied(taken | own | lists)


def label_of(brief: Brief) -> str:
    """A prompt for a building that was not named."""
    return " ".join([*brief.get("condition", ()), brief.get("style", ""), type_to_build(brief)]).strip()


class Roster:
    def __init__(self, street: StreetBrief, seed: int, drawn: int = 0) -> None:
        self.street, self.seed, self.drawn = street, seed, drawn
        self._counted = {type_to_build(each.brief) for each in street.named if each.count}
        self._plurals = [each.brief for each in street.named if not each.count]
        self._standing: Counter[str] = Counter()
        self._signs = Random(seed).randrange(len(TRADES))

    def _in_style(self, entry: str) -> Brief | None:
        """None if the style has no such building, or the prompt refuses it or has counted it."""
        brief = brief_of(entry)
        name = STAND_INS.get(self.street.shared["style"], {}).get(brief["type"], type_to_build(brief))
        if not name or name in self._counted or TYPES[name].main_type in self.street.refused:
            return None
        return brief if name == type_to_build(brief) else tidied({**brief, "type": name})

    def _in_scale(self, brief: Brief) -> Brief:
        """A village's bank is no office block."""
        kind, tallest = TYPES[type_to_build(brief)], self.street.settlement.tallest
        is_open = not brief.keys() & _HEIGHTS and kind.family in LIVED_IN and kind.main_type != "skyscraper"
        return brief | {"storeys": tallest} if is_open and min(kind.storeys) >= tallest else brief

    def _landmarks(self, frontage: float) -> list[Brief]:
        """A church stands in for a chapel, whether it is named or refused."""
        spoken_of = [*(type_to_build(each.brief) for each in self.street.named), *self.street.refused]
        has_church = any(TYPES[name].family == "sacred" for name in spoken_of)
        usual = filter(None, map(self._in_style, self.street.settlement.landmarks))
        wanted = [
            each
            for each in usual
            if each["type"] not in {TYPES[name].main_type for name in spoken_of}
            if not (has_church and TYPES[each["type"]].family == "sacred")
        ]
        room = int(frontage / _PER_LANDMARK) - sum(each.count for each in self.street.named)
        return [each for n, each in enumerate(wanted) if each not in wanted[:n]][: max(room, 0)]

    def special(self, frontage: float) -> list[Order]:
        """Those that get a place of their own, before the rest. The larger come first."""
        shared, orders = self.street.shared, list[Order]()
        for each in self.street.named:
            brief = self._in_scale(with_shared(each.brief, shared))
            for _ in range(each.count or _LEAST_OF_A_PLURAL):
                twins = sum(other.brief == brief for other in orders)
                orders.append(Order(each.words, brief, seed_of(self.seed, each.brief, twins), "named"))
        orders.sort(key=lambda each: -TYPES[each.type].medium[0])
        for own in self._landmarks(frontage):
            orders.append(
                Order(label_of(brief := with_shared(own, shared)), brief, seed_of(self.seed, own), "landmark")
            )
        # A fountain goes to the building at the centre, which is one more house if there is no other.
        for feature in self.street.features:
            if not (central := [n for n, each in enumerate(orders) if each.place == "heart"]):
                central, own = [len(orders)], with_shared(brief_of("house"), shared)
                orders.append(Order(label_of(own), own, seed_of(self.seed, feature.words), "landmark"))
            host = orders[central[0]]
            brief = tidied(host.brief | {"parts": [*host.brief.get("parts", ()), *feature.brief.get("parts", ())]})
            orders[central[0]] = Order(f"{host.words} with {feature.words}", brief, host.seed, "named")
        return orders

    def _choices(self, mix: Mix) -> list[tuple[Brief, float]]:
        """Homes that the prompt names in the plural take the place of the usual ones."""
        usual = [(brief, weight) for entry, weight in mix.items() if (brief := self._in_style(entry))]
        share = sum(weight for _, weight in usual) / max(len(self._plurals), 1) or 1
        if any(TYPES[type_to_build(each)].family == "home" for each in self._plurals):
            usual = [(brief, weight / 2) for brief, weight in usual if TYPES[brief["type"]].family != "home"]
        is_home = [TYPES[type_to_build(each)].family == "home" for each in self._plurals]
        return usual + [(each, share * (1 if home else 0.3)) for each, home in zip(self._plurals, is_home, strict=True)]

    def note(self, order: Order) -> None:
        self._standing[order.type] += 1

    def draw(self, mix: Mix, rng: Random, small: bool = False) -> Brief | None:
        """What already has more than its share is less likely, so that a short street has some of everything."""
        if not (choices := self._choices(mix)):
            return None
        total, standing = sum(weight for _, weight in choices), self._standing.total()
        shares = defaultdict[str, float](float)
        for brief, weight in choices:
            shares[type_to_build(brief)] += weight / total
        weights = [
            weight * 0.3 ** np.clip(self._standing[name := type_to_build(brief)] - standing * shares[name], 0, 3)
            for brief, weight in choices
        ]
        own = rng.choices([brief for brief, _ in choices], weights)[0]
        if small:
            own = {"size": "small"} | min([own, *(brief for brief, weight in choices if weight > total / 8)], key=_area)
        family = TYPES[type_to_build(own)].family
        brief = self._in_scale(with_shared(own, self.street.shared, everything=family in LIVED_IN))
        if family == "work" and brief["style"] in _BEFORE_STEEL and not part_of(brief, "silo"):
            brief["parts"] = [*brief.get("parts", ()), {"kind": "silo", "count": 0}]
        if type_to_build(own) == "shop" and brief["style"] not in _BEFORE_STEEL and not part_of(brief, "sign"):
            trade = TRADES[(self._signs + self._standing["shop"]) % len(TRADES)]
            brief["parts"] = [*brief.get("parts", ()), {"kind": "sign", "text": trade}]
        return brief

    def filler(self, remoteness: float, terraces: float, small: bool = False) -> Order | None:
        """`remoteness` runs from 0 at the centre to 1, and `terraces` is the chance of one."""
        self.drawn += 1
        kind, rng = self.street.settlement, Random(seed := seed_of(self.seed, self.drawn))
        if rng.random() < terraces:
            return Order("", {}, seed, "terrace")
        if not (brief := self.draw(kind.outskirts if rng.random() < 1.5 * remoteness else kind.heart, rng, small)):
            return None
        if TYPES[type_to_build(brief)].family == "home" and not small:
            usual = [_garden(name, brief, rng) for name, chance in kind.parts.items() if rng.random() < chance]
            usual = [part for part in usual if not part_of(brief, part["kind"])]
            brief = tidied(brief | {"parts": [*brief.get("parts", ()), *usual]})
        return Order(label_of(brief), brief, seed)


def _garden(kind: str, brief: Brief, rng: Random) -> Brief:
    """Trees stand behind, where they take no frontage."""
    if kind != "tree":
        return {"kind": "cart" if kind == "car" and brief["style"] in OLD_STYLES else kind}
    style = "nordic" if "snowy" in brief.get("condition", ()) else brief["style"]
    return {"kind": TREES.get(style, kind), "side": "back", "count": rng.choice((1, 2, 2, 3))}


def _area(brief: Brief) -> float:
    return TYPES[type_to_build(brief)].medium[0]


def smaller(order: Order) -> Order | None:
    """Unless the prompt gave its size."""
    if order.brief.keys() & {"size", "width", "depth"}:
        return None
    return order._replace(brief=order.brief | {"size": "small"})
