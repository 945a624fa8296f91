"""What a phrase says beside the value that it names, unless the prompt says otherwise.

`parts` adds kinds of part, and `without` refuses one.
"""

from .parts import ALSO_ASKS

IMPLIED: dict[str, dict[str, str]] = {
    **{phrase: {"parts": kind} for phrase, kind in ALSO_ASKS.items()},
    **{phrase: {"parts": "stilts, great tree"} for phrase in ("treehouse", "tree house")},
    **{
        f"courtyard {noun}": {"parts": "courtyard"}
        for noun in ("house", "home", "building", "residence", "compound", "complex")
    },
    **{phrase: {"parts": "courtyard"} for phrase in ("riad", "siheyuan", "caravanserai", "quadrangle", "cloister")},
    **{phrase: {"windows": "minimal"} for phrase in ("arrow slit", "arrow loop")},
    **{phrase: {"size": "small"} for phrase in ("schoolhouse", "school house", "gazebo")},
    **{phrase: {"without": "courtyard", "plan": "square", "size": "small"} for phrase in ("keep", "castle keep")},
    **{f"{kind} pyramid": {"roof.form": "flat"} for kind in ("step", "stepped", "mayan", "aztec")},
    **{phrase: {"roof.form": "flat"} for phrase in ("ziggurat", "mayan temple")},
    "pueblo": {"walls.material": "adobe", "roof.form": "flat"},
    "tudor": {"style": "medieval"},
    "clocktower": {"parts": "clock"},
    **{
        phrase: {"walls.tone": "dark", "parts": "scorch marks"}
        for phrase in ("burnt out", "burned out", "burnt", "burned", "gutted")
    },
    "portico": {"parts": "columns"},
    "onion dome": {"roof.form": "onion"},
    "igloo": {"roof.form": "dome"},
    "yurt": {"plan": "round"},
    "roundhouse": {"plan": "round"},
    "redbrick": {"walls.colour": "red"},
    **{phrase: {"walls.colour": "white"} for phrase in ("whitewash", "whitewashed")},
}
