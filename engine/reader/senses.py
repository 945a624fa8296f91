"""Words that mean another thing in some company."""

import re
from collections.abc import Sequence
from dataclasses import replace
from typing import NamedTuple

from ..brief.vocabulary import IMPLIED
from .leftovers import Leftovers
from .mentions import Mention


class Sense(NamedTuple):
    """The patterns are sought in the whole prompt, at the end of the words before, and at the start of those after."""

    phrases: str
    kind: str  # that it then names; with none, it sets nothing
    anywhere: str = ""
    before: str = ""
    after: str = ""
    unless: str = "^$"
    near: bool = False
    role: str = "part"


_FORTS = r"castle|fort|fortress|keep|citadel|stronghold|tower|gatehouse|bailey"
_SENSES = (
    Sense("bar", "", after=r"(on|over|across|at) .*windows?\b"),
    Sense("platform", "lookout", before="(lookout|watch|sniper)", after="on (the|its) roof|on top", near=True),
    Sense("platform", "balcony", before="(lookout|viewing|observation|watch)", near=True),
    Sense("platform", "top platform", after="(at|on) (the )?top"),
    Sense("patio", "courtyard", before=r"(central|inner|enclosed|(around|round) an?( \w+)?)"),
    Sense("piles", "", after="of "),
    Sense("canopy", "porch", after=r"(over|above|covering) (\w+ ){0,2}pumps", near=True),
    Sense("canopy", "entrance canopy", before="(entrance|door|entry|porte)"),
    Sense("canopy", "entrance canopy", after=r"(over|above|at) (the|its) (\w+ )?(door|entrance|entry)"),
    Sense("door", "garage", before="(engine|appliance|truck|vehicle|ambulance)( bay)?"),
    Sense("door", "barn door", before="(double|sliding)", anywhere=r"\b(barn|stable)"),
    Sense("door|entrance", "", before=r"(overhanging|over|above) the( front)?"),
    Sense("lean to|shed", "porch", before="open( sided)?", near=True),
    Sense("stair|staircase", "", after="(tower|turret)"),
    Sense("stair|staircase|stairway", "grand stair", before="(carpeted|marble|ceremonial)"),
    Sense("cupola", "cupola", before="(clock|vent|vented|louvred|louvered)"),
    Sense("cupola", "cupola", anywhere=r"\b(barn|stables?|weathervane|schoolhouse)\b"),
    Sense("shutter|shuttered", "garage", after="(shopfront|storefront)", near=True),
    Sense("deck", "", anywhere="parking|car park"),
    Sense("lamp", "", anywhere="lighthouse", before="the"),
    Sense(
        "crumbling|decaying|decayed",
        "old",
        role="condition",
        unless="ruin|collaps|abandon",
        after="(plaster|stucco|render|paint|limestone|sandstone|brickwork|stonework|mortar)",
    ),
    Sense(
        "legs|stilts",
        "",
        before=r"(tank|tower|cistern|silo|sign|dish|antenna) on( \w+)?",
        unless=r"^(\w+ ){0,2}(tower|tank) on",
    ),
    Sense("porch|veranda|verandah|walkway|portico", "arcade", before="(arched|arcaded)", near=True),
    Sense("door", "paper screens", before="(paper|shoji)( sliding)?"),
    Sense("steps", "grand stair", after="(at|in|up|to) (the )?front", unless="pyramid|ziggurat|maya|aztec"),
    Sense("stall", "stalls", anywhere="market|bazaar|vendor|trader|shop"),
    Sense("pod|pods", "", anywhere="capsule|hotel|drop pod|sleeping"),
    Sense("mast", "flag", anywhere="pirate|ship", unless="radio|antenna|space|comms"),
    Sense(
        "mast|antenna|radio mast|radio tower|comms tower", "lattice mast", before=r"(lattice|tall|huge|giant)( \w+)?"
    ),
    Sense("tube", "light strips", before=r"(glowing|neon|light)( \w+)?"),
    Sense("ramp", "spiral stair", before="(spiral|winding)", near=True),
    Sense("ramp", "vehicle ramp", anywhere="parking|car park|garage|depot", unless=r"ramp (up )?to the (door|entr)"),
    Sense("ramp", "long ramp", anywhere="stilts|legs|raised"),
    Sense("drum", "", before="(squat|tall|wide|round|concrete|stone)"),
    Sense("stack", "flare stack", before="(flame|flare|burning)"),
    Sense("window", "", after="(of|for) "),
    Sense("wing", "", before="(hospital|prison|school)", unless=r"with .*wing"),
    Sense("terrace", "podium", before=r"on an?( \w+)?"),
    Sense(
        "stair|staircase|stairway|steps|grand stair|grand staircase|wide steps|wide stair|front stair|stone steps",
        "pyramid stair",
        anywhere="pyramid|ziggurat",
    ),
    Sense("sign|signage", "pole sign", before=r"(tall|roadside|towering)( neon)?"),
    Sense("sign|signage", "vertical sign", before="(vertical|upright|blade)( neon)?"),
    Sense("sign|signage", "broken sign", before=r"(broken|collapsed|fallen|half the|toppled)( \w+)?"),
    Sense("sign|signage", "broken sign", after="(half )?(missing|broken|hanging (off|by|askew|loose)|fallen)"),
    Sense(
        "gate|iron gate|wrought iron gate", "door grille", anywhere="crypt|tomb|mausoleum", unless="fence|wall|railing"
    ),
    Sense(
        "very tall|very high|towering|soaring",
        "",
        after=r"(\w+ )?(mast|antenna|chimney|smokestack|spire|steeple|columns|windows|doors?|sign|roof)",
    ),
    Sense("platform", "podium", before="(on|atop) (a|an) ?(\\w+ ?){0,2}", unless="station|railway|train"),
    Sense("jetty", "pier", unless=r"timber|tudor|medieval|upper|floor|storey|overhang"),
    Sense("curtain wall", "", anywhere=_FORTS, unless="glass|office|modern"),
    Sense("hoarding", "gallery", anywhere=_FORTS, near=True),
    Sense("crane", "hoist", after=r"(in|on|at|under|from) (the|its) (gable|top|wall|front|roof|eaves)"),
    Sense(
        "tree|oak tree",
        "great tree",
        after=r"(growing |bursting |sprouting )?(up )?(through|out|from|inside|in the middle)",
    ),
    Sense("tree|oak tree", "roof garden", after="on (the|its) roof"),
    Sense(
        "turret", "gun turret", anywhere="sci fi|planet|space|military|laser|bunker|outpost|futuristic", unless="castle"
    ),
    Sense("pylon", "tower", anywhere="egypt", near=True),
    Sense(
        "steps|stair|staircase|stairway",
        "grand stair",
        after=r"(leading |going )?(up )?to (the|its|a) (\w+ )?(door|entrance|portico)",
    ),
    Sense(
        "steps",
        "grand stair",
        anywhere="columns|portico|podium|temple|courthouse|museum|palace",
        unless="pyramid|maya|aztec",
    ),
    Sense("door", "", before="(mine|subway|vault|shelter|bunker|metro|cave|tomb)", after=r"(,|with|$)", unless="door"),
    Sense("sign", "hanging sign", after="(sticking|jutting|hanging|swinging|projecting)"),
    Sense("clay", "", after="render"),
    Sense("stair|staircase|stairway", "", before="(internal|interior|inner|indoor)"),
    Sense("stair|staircase|stairway|steps", "", after="(leading |going )?down"),
    Sense("rubble", "", anywhere="ruin|destroy|bomb|collaps", after=r"($|(in|on|at|around|everywhere|piles?)\b)"),
    Sense("screen", "window", before="(lattice|wooden|carved)", near=True),
    Sense("concrete block", "", before="(built|storey|story|floor|brutalist|on a)"),
    Sense("boarding", "", after="(school|house)"),
    Sense("spanish", "", after="moss"),
    Sense("cream", "", before="ice"),
    Sense(
        "timber",
        "planks",
        anywhere="scandinavian|nordic|viking|western|army|barracks|painted|clad",
        unless="half|fram",
        role="wall_material",
    ),
    Sense("cannon", "gun turret", anywhere="sci fi|orbital|space|ww 2|emplacement|bunker|futuristic"),
    Sense("siding", "", before="(rail|railway)"),
    Sense("sand", "", before="(in|under|of)"),
    Sense("stack", "", after="of "),
    Sense("court|yard", "", before="(training|sand|scrap|junk|lumber)"),
    Sense(
        "curved",
        "",
        anywhere="japanese|chinese|korean|asian|pagoda|temple|shrine|hanok",
        after=r"(\w+ ){0,2}(roof|eaves)",
    ),
    Sense("cantilevered|overhanging|overhang", "", after="(roof|eaves|canopy)"),
)


def _holds(sense: Sense, mention: Mention, left: Leftovers, text: str) -> bool:
    return bool(
        (mention.phrase in sense.phrases.split("|") or sense.phrases == mention.value == "door")
        and mention.role != "type"
        and re.search(sense.anywhere, text)
        and re.search(f"{sense.before}$", left.before(mention.first, 4))
        and re.match(sense.after, left.after(mention.stop, 5))
        and not re.search(sense.unless, text)
    )


def with_other_senses(said: Sequence[Mention], left: Leftovers) -> list[Mention]:
    """Bars on windows are no taproom, and a fisherman's jetty is no overhanging storey."""
    kept, text = [], " ".join(left.texts)
    for each in said:
        sense = next((sense for sense in _SENSES if _holds(sense, each, left, text)), None)
        if not sense:
            kept.append(each)
        elif sense.kind:
            kept.append(
                replace(
                    each,
                    role=sense.role,
                    value=sense.kind,
                    phrase=each.phrase * (each.phrase not in IMPLIED),
                    near=sense.near,
                )
            )
        else:
            left.taken -= set(range(each.first, each.stop))
    return kept
