"""Ways of saying each trait, from which the text encoder's training prompts are put together.

Types, parts and styles bring their own phrases.
In a pattern, `a|b` are alternatives, and `(a|b)` is a choice within one.
"""

NO_TYPE = "building|structure|place|something|block|asset|one"

STOREY = "storey|story|floor|level|storeyed|storied"
STOREYS = "storeys|stories|floors|levels|storys|storey|story|floor"
NUMBER_WORDS = [
    "one",
    "two",
    "three",
    "four",
    "five",
    "six",
    "seven",
    "eight",
    "nine",
    "ten",
    "eleven",
    "twelve",
    "thirteen",
    "fourteen",
    "fifteen",
    "sixteen",
    "seventeen",
    "eighteen",
    "nineteen",
    "twenty",
]
TOO_MANY = "twenty (one|two|three|four|five|six|seven|eight|nine)|(thirty|forty|fifty|sixty|seventy|eighty|ninety)( five| two|||)|(one |two |)hundred"
OTHER_COUNTS = {
    1: "single|a single|just one|only one",
    2: "double|a couple of|two",
    3: "triple|three",
    12: "a dozen|twelve",
}
COUNT_BEFORE = f"# ({STOREY})|# ({STOREYS})"
COUNT_AFTER = (
    f"(|with |of |about |exactly |just |only |rising |standing |spread over |on |over |that is |it has |make it |has |across )"
    f"# ({STOREYS})(|||| tall| high| up| in height| total| in all)|({STOREYS}) #"
)

_ROOF = "roof|roof|roofs|rooftop|roofline|roofing"
_WINDOWS = "windows|windows|windows|openings|window openings|glazing"
_SOME = "(|||a |the |some |two |four |three |twin |several |many |lots of |plenty of |a few |a pair of |rows of |a couple of |one |2 |4 )"
_LOOK = "(|||||big |small |tall |grand |little |wide |nice |pretty |large |round |square |stone |wooden |iron |huge |narrow |slim )"
WITH = "(|||with |with |with |and |has |having |featuring |plus |add |including |needs |must have |give it |it has |it should have )"
WITHOUT = (
    "(no|no|no|without|without|with no|without any|without a|lacking|zero|not any|skip the|but no|and no|has no|minus the|free of"
    "|do not add|don t add|dont want|don t want any|never any|leave out the|avoid|omit the|no need for|not a single|lose the|sans"
    "|does not have|doesn t have any|should not have|remove the|drop the|forget the|devoid of|nor any|exclude) "
)
PART_PHRASES = f"{WITH}{_SOME}{_LOOK}"
PART_SUFFIXES = {
    "yes": " (please|too|included|yes|everywhere|required)",
    "no": " (free|none|not needed|not wanted|removed|omitted|off|not allowed)",
}

# For each trait and value: words that go before the noun, and phrases that stand alone.
WORDINGS: dict[tuple[str, str], tuple[str, str]] = {
    ("height", "single-story"): (
        "single story|single storey|one level|ground level|single floor",
        "single story|single storey|ground floor only|all on one (level|floor)|no (upstairs|upper floors|second floor)|just the ground floor",
    ),
    ("height", "multi-story"): (
        "multi story|multi storey|multistory|multistorey|multi level|mid rise|low rise",
        f"multi story|multi storey|(with |)(several|multiple|a few|some) ({STOREYS})|mid rise|more than one (floor|storey)",
    ),
    ("height", "high-rise"): (
        "high rise|highrise|very tall|towering|soaring|super tall",
        f"high rise|very (tall|high)|(with |)(many|lots of|loads of) ({STOREYS})|really tall|as tall as possible",
    ),
    ("roof", "flat"): (
        "flat (roofed|topped|roof|top)",
        f"{WITH}(a |)(|||completely |plain |totally )(flat|level|terrace|horizontal|walkable) ({_ROOF}|top)|({_ROOF}) (is |should be |kept |)flat"
        f"|flat (on top|roofed|topped)|(roof|rooftop) (terrace|deck|garden)|{WITHOUT}(pitched|sloped|sloping|gabled|slanted) ({_ROOF})"
        "|(keep|make) the (roof|top) flat|(under|topped with|topped by) a flat roof|roof not (pitched|sloped)",
    ),
    ("roof", "pitched"): (
        "(pitched|steep|slope|tile|sloped|peak) roofed|pitched roof|thatched",
        f"{WITH}(a |)(||steeply |steep |gently |red )(pitched|pitched|sloped|sloping|slanted|steep|peaked|pointed|angled|tiled|slate|thatched|pointy"
        f"|shingle|slanting|triangular|conical|inclined) ({_ROOF})|({_ROOF}) (is |should be |must be |)(pitched|sloped|sloping|steep)"
        f"|{WITHOUT}flat ({_ROOF})|(not a|anything but a|non) flat roof|roof (not|isn t|should not be) flat|(under|topped with) a (pitched|steep|sloping) roof",
    ),
    ("roof form", "hipped"): (
        "hipped|hip roofed",
        f"{WITH}(a |)(hipped|hip|pyramid|pyramidal|four sided) ({_ROOF})|roof (is |)hipped",
    ),
    ("roof form", "gabled"): (
        "gabled|gable roofed|gable fronted",
        f"{WITH}(a |)(|steep )(gabled|gable|saddle|a frame|sawtooth|ridge) ({_ROOF})|{WITH}(|steep |pointed )(gables|gable ends)|roof (is |)gabled",
    ),
    ("roof form", "mansard"): (
        "mansard|mansard roofed|mansarded",
        f"{WITH}(a |)(mansard|gambrel|french) ({_ROOF})|mansard",
    ),
    ("size", "small"): (
        "small|little|tiny|compact|modest|mini|petite|miniature|wee|smallish|cramped",
        "small|(keep it|quite|very|rather) small|tiny|small footprint|not (too |very |)(big|large)",
    ),
    ("size", "medium"): (
        "medium|medium sized|mid sized|midsize|average",
        "medium size|medium|average size|moderate size",
    ),
    ("size", "large"): (
        "large|big|huge|massive|enormous|giant|vast|sprawling|gigantic|immense|colossal|spacious|extensive|great",
        "large|(very|really|make it) (big|large|huge)|huge|big footprint|sprawling|large scale",
    ),
    ("design", "simple"): (
        "simple|plain|basic|minimalist|austere|boxy|dull|unadorned|utilitarian|humble|bare",
        "(simple|plain|basic|minimalist|clean|minimal) (design|shape|style|form|layout)|simple|plain|keep it simple|nothing fancy|dull",
    ),
    ("design", "elaborate"): (
        "elaborate|ornate|magnificent|grand|complex|intricate|fancy|lavish|majestic|rambling|opulent|splendid|weird",
        "(elaborate|complex|intricate|ornate) (design|shape|structure|layout)|magnificent|ornate|highly detailed|with (many |)wings",
    ),
    ("outline", "real"): (
        "irregular|real world|irregularly shaped",
        "(with |)(a |an |)(real|irregular|real world|surveyed|realistic) (footprint|outline|plan)|from (a map|openstreetmap|osm)",
    ),
    ("windows", "no"): (
        "windowless|blind",
        f"{WITHOUT}({_WINDOWS}|window)(||| at all| anywhere| whatsoever)|windowless|blank walls|windows none|window free",
    ),
    ("windows", "minimal"): (
        "(nearly|almost|practically|mostly) windowless",
        f"{WITH}(minimal|minimal|hardly any|barely any|almost no|very few|next to no|scarcely any|sparse|minimum|virtually no|practically no"
        f"|the fewest|only one or two|scarce|rare|a bare minimum of|nearly no) ({_WINDOWS})|(hardly|barely|scarcely) a window|arrow slits"
        "|(keep |)windows (kept |)(to a minimum|minimal|sparse|at a minimum)|mostly (blank|solid) walls|(almost|nearly) windowless",
    ),
    ("windows", "few"): (
        "",
        f"{WITH}(few|few|a few|some|a handful of|several|only a few|just a few|not many|not too many|occasional|scattered|a couple of"
        f"|a moderate number of|a modest number of|fewer|a scattering of|limited) (||||small |narrow |big )({_WINDOWS})(|||| here and there)|windows few",
    ),
    ("windows", "lots of"): (
        "many windowed|window filled",
        f"{WITH}(lots of|lots of|many|plenty of|loads of|tons of|a lot of|numerous|countless|rows of|full of|covered in|dozens of|abundant"
        f"|packed with|heaps of|masses of|a ton of|lined with|so many|hundreds of|endless|maximum|plentiful|row upon row of) (||||tall |big |large )({_WINDOWS})"
        "|windows (everywhere|all over|galore|on every wall|on all sides|all around)|(fully|heavily) glazed|lots of glass|wall to wall windows",
    ),
}

OPENERS = (
    "a|a|a|an|the|make (a|me a)|build (a|me a)|generate a|create (a|an)|i (want|need|would like|d like) (a|an)|give me a|please make a"
    "|can you (make|build|generate) (a|me a)|design a|need a|looking for a|let s have a|how about a|some kind of|just a|could i get a"
)
MOODS = (
    "old|ancient|medieval|abandoned|haunted|spooky|cozy|cosy|beautiful|nice|pretty|dark|gloomy|fantasy|gothic|rustic|quaint|charming"
    "|elegant|royal|noble|ruined|weathered|creepy|peaceful|french|english|german|dutch|european"
    "|renaissance|art deco|seaside|mountain|desert|urban|rural|country|village|city|suburban|evil|sunny|sleek|grim|sturdy"
    "|imposing|lonely|stylized|low poly|realistic|tall|narrow|wide|long|low|squat|white|red|grey|rich|luxury|traditional|historic|new"
    "|harbour|forest|king s|vampire|dwarven|elven|colonial|soviet|parisian|run down|quiet|bright|cool|moody|typical|generic"
)
ASIDES = (
    "(for|in) (my|a|the) (|fantasy |medieval |horror |rpg |open world |strategy )(game|level|scene|map|village|town|city|street|project|world)"
    "|(on|by|near|above|beside|overlooking|next to|at) (a|the) (hill|lake|river|sea|cliff|forest|harbour|road|square|docks|coast|corner|market|edge of town)"
    "|please|thanks|game ready|low poly|at (night|dusk|sunset)|in (winter|the snow|the woods|the mountains|the desert|the rain|the fog)"
    "|for (a|the) (king|wizard|boss fight|background|skyline|baron|player|rich family|final level)|(spooky|cozy|grim|warm|dark) (mood|vibe|feel|atmosphere)"
    "|with (a|an) (|big |front |wooden )(door|entrance|gate|staircase|interior|chimney)|with (rooms|stairs|doors|thick walls|ivy)|i think|if possible|this time"
    "|where (the|a) (hero|witch|mayor) lives|level (1|2|3|one|two)|from the (18|19|12|15) th century|for (2|3|4|two|four) (players|families)"
)
