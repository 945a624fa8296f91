"""Turns of phrase that say something of the whole building, whatever their words would mean one by one."""

import re
from collections.abc import Sequence
from typing import Any, NamedTuple

from .leftovers import Leftovers
from .mentions import Mention

Item = dict[str, Any]


class Idiom(NamedTuple):
    """A group called `own` holds the words that it takes, if that is not all. One called `n` counts storeys."""

    pattern: str
    facts: dict[str, Any] = {}  # by path
    parts: tuple[Item, ...] = ()
    more: int = 0  # storeys, besides those that `n` counts
    counts: str = "storeys"  # the key that they go to
    unless: str = "^$"


_N = r"(?P<n>\d+|one|two|three|four|five|six|seven|eight|nine|ten|twelve|an?)"
_FLOORS = r"(floors?|stor(e?ys?|ies)|levels?)"
_HOMES = r"(flats?|apartments?|living quarters|living space|lodgings?|rooms?|offices|housing|dwelling|home|bedsits?)"
_ABOVE = r"(above|upstairs|over( it)?|on top|overhead)(?= ?($|[,.;]|and\b|with\b|(it|the (shop|store|bar))\b))"
_TRADE = (
    r"(shops?|stores?|cafe|bar|restaurant|laundromat|launderette|barber|grocery|bookshop|bakery|deli|bodega|pharmacy"
    r"|retail|diner|pub)"
)
_POSTS = r"(\w+ )?(posts|pillars|columns|pilotis)"
_OVERHANG = r"(cantilever(ed|ing|s)?|juts? out|jutting out)"
_STICKING = r"(that )?(stick|pok|jutt?|project|protrud)\w*( out)?( (of|from|through) (the |its )?(walls?|facade))?"
_ALOFT = r"(on top|up top|at the top|on the roof)"
_RAILS = r"(railings?|balustrade|guard ?rails?|handrails?)"
_CLAUSE = r"(?:^|(?<=[,;] )|(?<=with )|(?<=and ))"

_IDIOMS = (
    Idiom(rf"{_N} {_FLOORS} of {_HOMES} {_ABOVE}", more=1),
    Idiom(rf"(under|below|beneath|underneath) {_N} {_FLOORS} of (\w+ )?{_HOMES}", more=1),
    Idiom(rf"(?P<own>{_N} {_FLOORS}) of (\w+ ){{1,2}}{_ABOVE}", more=1),
    Idiom(rf"on (both|its two|the two) upper {_FLOORS}", {"storeys": 3}, unless=rf"\b{_N} {_FLOORS}"),
    Idiom(rf"(?P<own>(one|an?) (flat|apartment|bedsit) {_ABOVE})", {"storeys": 2}, unless=rf"\b{_FLOORS}\b"),
    Idiom(rf"{_HOMES} (?P<own>{_ABOVE})", {"rise": "multi-story"}, unless=rf"\b({_FLOORS}|control|store room)\b"),
    Idiom(rf"{_CLAUSE}(an? )?{_TRADE} (below|downstairs|underneath|beneath)", parts=({"kind": "shopfront"},)),
    Idiom(rf"{_CLAUSE}(an? )?{_TRADE} (at|on) (the )?(street level|ground (level|floor))",
        parts=({"kind": "shopfront"},)),
    Idiom(rf"(?P<own>{_N}) (jettied|overhanging|stacked|crooked) {_FLOORS}"),
    Idiom(rf"{_N} (high|tall)(?= ?($|[,.;]))", unless=r"^(?!.*stacked)"),
    Idiom(r"(?:(?<=pyramid )|(?<=ziggurat )|(?<=, ))" + rf"(of |with |in )?{_N} (steps|terraces)",
        {"profile": "stepped"}, unless=r"^(?!.*(pyramid|ziggurat))"),
    Idiom(rf"(stepping|steps|stepped|set) back every \w+ {_FLOORS}", {"profile": "stepped"}),
    Idiom(rf"(?P<own>{_N} (store?y|floor|level)) (\w+ ){{0,2}}(podium|base|plinth)", counts="base_storeys"),
    Idiom(r"on an? \w+ (store?y|floor) (?=lobby)", {"profile": "stepped"}, unless="^(?!.*(tower|skyscraper))"),
    Idiom(r"(stepped|ziggurat) (parapet|roofline|pediment|crown|facade)", parts=({"kind": "stepped parapet"},)),
    Idiom(r"(?P<own>octagonal|eight sided) (\w+ ){0,2}(body|shaft|base)", {"plan": "octagon"}),
    Idiom(r"(?P<own>slim|slender|thin|narrow) (\w+ )?(body|shaft)", {"proportions": ["narrow"]}),
    Idiom(r"(raised|perched|standing|built|elevated|up) on (\w+ ){0,2}(posts|poles|legs)|on (tall|long|high) "
        r"(\w+ )?(legs|posts|poles)", parts=({"kind": "stilts"},),
        unless=r"market|hall|(tank|tower|cistern|silo|sign|dish|roof|canopy) (\w+ )?on (\w+ )?(legs|posts|poles)"),
    Idiom(r"(armou?r(ed)?|steel|metal|iron) (plated|plates|plating|clad)(?= walls| ?$| ?,)",
        {"walls.material": "metal"}),
    Idiom(r"(?P<own>(white )?trimmed) (\w+ ){0,2}doors?", {"walls.second_colour": "white"}, unless="^(?!.*white trim)"),
    Idiom(r"(wraparound|wrap around|continuous|panoramic) (windows|glass|glazing)",
        parts=({"kind": "window", "size": "large", "extent": "around"},)),
    Idiom(r"(?P<own>smoking|smoky|steaming|belching) (\w+ )?(chimneys?|smokestacks?|stacks?|stovepipes?|flues?)",
        parts=({"kind": "smoke"},)),
    Idiom(r"(?P<own>covered|roofed|canopied|sheltered) platform", parts=({"kind": "porch", "extent": "full"},)),
    Idiom(r"(?P<own>pedimented|porticoed) (entrance|front|doorway|door|porch|facade|centre)",
        parts=({"kind": "columns"},)),
    Idiom(r"(?P<own>arched) (facade|front|frontage)", parts=({"kind": "arcade"},)),
    Idiom(r"(?P<own>dark) (\w+ ){0,2}roofs?", {"roof.colour": "#3b3d42"},
        unless=r"dark (red|green|blue|brown|grey|gray|purple|brick|stone|wood|timber)"),
    Idiom(r"(?P<own>low|shallow) (\w+ ){1,2}roofs?", {"roof.pitch": "low"},
        unless=r"low (\w+ )?(flat|dome|wall|slung)"),
    Idiom(r"(?P<own>double|triple) \w+ roofs?", {"roof.form": "tiered"}, unless="double (pitch|gable)"),
    Idiom(r"(?P<own>curved|rounded|arched) (corrugated|metal|steel|tin)( \w+)? roof", {"roof.form": "barrel"}),
    Idiom(r"(?P<own>quonset|nissen)", {"roof.form": "barrel", "proportions": ["low", "long"]}),
    Idiom(r"(?:(?<=towers with )|(?<=turrets with )|(?<=tower with a ))(\w+ )?(?P<own>pointed|pointy) (\w+ )?roofs?",
        {"roof.form": "conical"}),
    Idiom(rf"(each|every) ({_FLOORS}|one|tier) (is )?(wider|bigger|larger|broader) than the (one below|last|"
        rf"one before)|inverted (pyramid|ziggurat)|top heavy|wider at the top", {"profile": "flared"}),
    Idiom(r"(rounded|curved|curving|round) (corners|walls|facade|front|ends|edges)|streamlined",
        {"profile": "rounded"}, unless=r"(round|rounded) corner tower"),
    Idiom(r"(?P<own>sloped|sloping|slanted|angled|battered) (\w+ ){0,2}(walls|sides|base|pylons)",
        {"profile": "tapered"}),
    Idiom(r"(?P<own>(very )?(steep|steeply|high pitched)) (\w+ ){0,2}roofs?", {"roof.pitch": "steep"},
        unless="steep(ly)? roof$|^steep"),
    Idiom(r"(shallow|low pitched|low pitch|gently sloping)(?= (\w+ ){0,2}roofs?)", {"roof.pitch": "low"}),
    Idiom(r"(double|triple|two tier|two tiered|three tier|three tiered)( eaved)? roofs?", {"roof.form": "tiered"}),
    Idiom(r"(parabolic|wavy|wave|undulating|sweeping curved)(?= (\w+ )?roof)", {"roof.form": "barrel"}),
    Idiom(r"(tent|tented|big top) roof", {"roof.form": "conical"}),
    Idiom(r"(hide|hides|leather|fur|canvas)(?= roof)", {"roof.material": "thatch", "roof.colour": "#8a6240"}),
    Idiom(r"(glazed )?(double|triple) eaves", {"roof.form": "tiered"}),
    Idiom(r"(exposed )?(wood|wooden|timber|oak) (frame|framing|framework)(?= ?($|,|and))", {"walls.material": "timber"},
        unless=r"\bon an? |^(?!.*exposed)"),
    Idiom(r"(?P<own>double) doors?", unless=r"\b(barn|stable)"),
    Idiom(r"(leaning|leans|looming|hanging) (out )?over the (street|road|lane|alley)", parts=({"kind": "jetty"},)),
    Idiom(r"(?P<own>(light|glow)) (in|from|behind) (the |its |every )?windows?", {"condition": ["lit"]}),
    Idiom(r"(?P<own>tapered) (posts|columns|pillars)"),
    Idiom(r"(upturned|upswept|flared|curling|sweeping) (eaves|corners)"),
    Idiom(r"(upturned|upswept|flared|curling|sweeping)(?= \w+ eaves)"),
    Idiom(r"on (cinder|concrete|breeze) ?blocks", parts=({"kind": "cinder blocks"},)),
    Idiom(r"(floor to ceiling|full height|wall to wall) (glass|glazing|windows)",
        parts=({"kind": "window", "size": "large"},), facts={"windows": "lots of"}),
    Idiom(r"(band|ribbon|strip)s? of(?= (\w+ )?windows)", parts=({"kind": "window", "size": "large"},)),
    Idiom(rf"open (on {_POSTS} )?(at|on) (the )?(ground|street) (level|floor)|(ground|lower) (floor|storey|"
        rf"level) (is )?open( on {_POSTS})?|open (ground floor|undercroft)( on {_POSTS})?|undercroft",
        parts=({"kind": "columns", "place": "beneath"},)),
    Idiom(r"no walls|open sides|open sided(?= ?($|,))|open on all sides",
        parts=({"kind": "porch", "extent": "around"},), unless="parking|car park|market|pavilion|gazebo"),
    Idiom(r"no walls|open sides|open on all sides"),
    Idiom(r"open front(?= ?($|,))", parts=({"kind": "door", "size": "large"},)),
    Idiom(r"(an? )?(arch|archway|arched passage|passage|tunnel|road) (running |passing )?(underneath|beneath|"
        r"through( (the|its) (base|middle|centre|center)| it)?)(?= ?($|,))", parts=({"kind": "gateway"},)),
    Idiom(rf"((each|every) {_FLOORS}|(upper )?(floors|storeys|stories)) (jutting|juts?|leaning|leans?|projecting|"
        rf"projects?)( out)?( over (the )?(street|road|lane|last|one below))?", parts=({"kind": "jetty"},)),
    Idiom(rf"((upper|top|first|second) {_FLOORS} )?{_OVERHANG}(?! (\w+ )?(roof|eaves|canopy|balcon))",
        parts=({"kind": "jetty", "size": "large"},)),
    Idiom(r"(half|partly|partially|semi) (buried|sunk|sunken)( (in|into|under) (the |a )?\w+)?|(dug|built|set|carved|"
        r"cut) into (the |a )?(hill|hillside|dune|earth|ground)|earth (covered|sheltered)",
        parts=({"kind": "earth bank"},)),
    Idiom(r"(built|set|carved|cut|hewn) into (the |a )?(rock|cliff|mountain|mountainside)( face)?",
        {"walls.material": "stone"}, ({"kind": "crag"},)),
    Idiom(r"treetop|tree top|high in (a|the) \w*trees?", parts=({"kind": "stilts"}, {"kind": "great tree"})),
    Idiom(r"(high|raised|perched|elevated) on an? (\w+ )?(frame|trestle|scaffold)", parts=({"kind": "stilts"},)),
    Idiom(r"(full of|riddled with) holes|(one )?corner (sheared|blown|torn) (off|away)|rooms exposed|(upper|"
        r"top) half (missing|gone)", {"condition": ["ruined"]}),
    Idiom(r"(scrap |metal |steel |welded )*(plates?|sheets?|boards?|planks?|plywood) (nailed |welded |bolted )?(over|"
        r"across|on) (all )?(the |its |every )?windows?", parts=({"kind": "window", "form": "boarded"},)),
    Idiom(r"no windows (on|at|in) the (lower|ground|bottom) \w+", parts=({"kind": "window", "count": 0, "storey": 1},)),
    Idiom(r"(lit|illuminated|glowing)(?= (\w+ ){0,2}(windows?|slits?)\b)", {"condition": ["lit"]}),
    Idiom(r"(striped|polychrome|banded)(?= (brick|stone|marble))", {"walls.pattern": "stripes"}),
    Idiom(r"(pointed|pointy)(?= (towers|turrets))", {"roof.form": "conical"}),
    Idiom(r"(pointed|gothic|ogee) arch(ed)?(?= (loggia|arcade|gallery))",
        parts=({"kind": "window", "form": "pointed"},)),
    Idiom(r"(and )?no visible (door|entrance)"),
    Idiom(rf"(\w+en |timber |roof )?(beams?|poles|logs|rafters|stakes|sticks)( ends)? {_STICKING}",
        parts=({"kind": "roof beams"},)),
    Idiom(rf"((glass|glazed) (\w+ )?(room|cabin|box|booth)|(band|ring) of (\w+ )?(glass|windows)) {_ALOFT}",
        parts=({"kind": "cab"},), unless="lighthouse"),
    Idiom(rf"{_RAILS} (a?round|along|on) (the |its )?(roof|top)|(?<=roof with ){_RAILS}|roof(top)? {_RAILS}",
        parts=({"kind": "roof railing"},)),
    Idiom(r"steps (all )?(a?round|on (all|every)( four)? sides?)|\w+ steps (up|high)(?= ?($|,))",
        parts=({"kind": "podium"},)),
    Idiom(r"((half|most|some|many) (of )?(the |its )?)?(panes|glass) (missing|broken|smashed|gone)|(missing|broken|"
        r"smashed|cracked) panes", parts=({"kind": "window", "form": "broken"},)),
    Idiom(r"(one|single) room(ed)?(?= \w)", {"proportions": ["low"], "detail": "simple"}, unless=r"with .*room"),
    Idiom(r"(carved|crossed|dragon) (gables?( ends)?|(beams|bargeboards)( (at|on) the gables?)?)",
        parts=({"kind": "dragon heads"},), unless="^(?!.*(viking|norse|nordic|longhouse|mead|stave))"),
    Idiom(r"(?<=[ae] )(glass|glazed) wall(?!s)|(?<=, )(glass|glazed) wall(?!s)|(fully )?glazed gable( end)?",
        {"windows": "lots of"}, ({"kind": "window", "size": "large", "side": "front"},)),
    Idiom(r"(big |large |huge |gaping )?(holes?|breach) (blown |blasted |torn )?in (the |its |one )?(\w+ )?(walls?|"
        r"side|facade)", {"condition": ["ruined"]}),
    Idiom(r"only (the |its )?(\w+ )?walls( and (the )?\w+)? (left|standing|remain\w*)", {"roof.form": "none"},
        unless="chimney"),
    Idiom(r"(missing|loose|slipped|peeling|flaking) (shingles|tiles|slates|paint)(?= ?($|,|and))",
        {"condition": ["old"]}),
    Idiom(r"(joined|linked|connected) by (\w+ )?(corridors|tubes|tunnels|passages|walkways)",
        unless="^(?!.*(domes|(round|domed?) modules))"),
    Idiom(r"(joined|linked|connected) by(?= (\w+ )?(tubes|tunnels))"),
    Idiom(r"drive (through|thru|up) (canopy|bay)", parts=({"kind": "carport"},)),
)  # fmt: skip


def _count(text: str, left: Leftovers, at: int) -> int:
    return 1 if text in ("a", "an") else int(left.words[at].number or 1)


def read_idioms(said: Sequence[Mention], left: Leftovers) -> tuple[dict[str, Any], list[Item]]:
    """Facts by path, and parts. The type keeps its words."""
    text, facts, parts = " ".join(left.texts), dict[str, Any](), list[Item]()
    main = next((set(range(each.first, each.stop)) for each in said if each.role == "type"), set())

    def word_at(offset: int) -> int:
        return text.count(" ", 0, offset)

    for idiom in (each for each in _IDIOMS if not re.search(each.unless, text)):
        for found in re.finditer(rf"\b(?:{idiom.pattern})(?<![^ ](?=\w))", text):
            start, end = found.span("own" if "own" in found.re.groupindex else 0)
            own = range(word_at(start), word_at(end - 1) + 1)
            is_denied = re.search(r"\b(no|not|without)$", left.before(own.start, 2))
            if is_denied or not left.read.isdisjoint(own) or not main.isdisjoint(own):
                continue
            left.take(own.start, own.stop)
            counted = (
                {idiom.counts: _count(found["n"], left, word_at(found.start("n"))) + idiom.more}
                if "n" in found.re.groupindex
                else {}
            )
            facts, parts = idiom.facts | counted | facts, parts + [dict(part) for part in idiom.parts]
    return facts, parts
