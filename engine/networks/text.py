"""The text encoder: distilled word vectors under a small transformer that reads traits from a prompt."""

import re
import unicodedata
from dataclasses import dataclass

import numpy as np

from ..brief.parts import PARTS
from ..brief.traits import KIN, TRAITS, height_of
from ..building_types import TYPES
from ..errors import MansardError
from ..looks.styles import STYLES
from ..massing import MAX_STOREYS
from .backend import Tensor
from .transformer import Shapes, Transformer
from .vocabulary import Vocabulary

MAX_PROMPT_LENGTH = 500
WORD_WIDTH = 128
TOO_TALL = "too many"
# What the encoder can answer for each trait, besides leaving it open.
ANSWERS = TRAITS | {"storeys": (*TRAITS["storeys"], TOO_TALL)}
ANSWER_ENDS = np.cumsum([len(values) for values in ANSWERS.values()])
_ANSWER_ROWS = Vocabulary(tuple(f"{name}={value}" for name, values in ANSWERS.items() for value in values), KIN)
# For each trait, the declared phrases of each answer.
_PHRASES = {
    "type": {name: kind.phrases for name, kind in TYPES.items()},
    "material": {name: style.phrases for name, style in STYLES.items()},
    **{
        name: {
            "yes": (*part.phrases, *part.having, *part.asides),
            "no": (*(f"{word} {noun}" for word in ("no", "without") for noun in part.phrases), *part.lacking),
        }
        for name, part in PARTS.items()
    },
}

_UNITS = "one two three four five six seven eight nine"
_TEENS = "ten eleven twelve thirteen fourteen fifteen sixteen seventeen eighteen nineteen"
_TENS = "twenty thirty forty fifty sixty seventy eighty ninety"
_NUMBERS = (
    {word: number for number, word in enumerate(f"{_UNITS} {_TEENS}".split(), 1)}
    | {word: 10 * number for number, word in enumerate(_TENS.split(), 2)}
    | {"single": 1, "double": 2, "couple": 2, "triple": 3, "dozen": 12, "hundred": 100}
)
_COUNT = rf"(?<![\w.])(\d+|(?:{_TENS.replace(' ', '|')}) (?:{_UNITS.replace(' ', '|')})|{'|'.join(_NUMBERS)})"
_HALF = r"(?:[.,]5| 1/2| ?½| and (?:a|one) half)?"  # lies under the roof, and adds no storey
_STOREY = r"(?:stor(?:e?ys?|ies|eyed|ied)|floors?(?! to ceiling)|levels?|fl)\b"
# The ways to give a number of storeys, each with the storeys that it leaves out.
_STOREY_COUNTS = (
    (rf"\b(?:ground floor|g) ?(?:plus|\+) ?{_COUNT}(?= ?(?:{_STOREY}|[,;.]|$))", 1),
    (rf"(?<!no )(?<!not )more than {_COUNT} {_STOREY}", 1),
    (rf"{_COUNT}{_HALF} ?(?:of )?(?:{_STOREY}|(?<=\d)f\b)", 0),
    (rf"\b(?:store?ys|stories|floors|levels|{_STOREY}(?= ?[:=]))[ :=]+{_COUNT}(?= ?(?:[,;.]|$|and |with ))", 0),
)
_NAMED_STOREY = rf"(?<!no )\b(?:(?:on|at) the ground|upper|top|first|second|\w+(?:rd|th)|\d+(?:st|nd))[ -]{_STOREY}"
_OF_HEIGHT = ("height", "storeys")


def storeys_in(prompt: str) -> int | None:
    """A number counts only where the prompt calls it storeys."""
    text = re.sub(r"[\s_\-\u2010-\u2015]+", " ", prompt.casefold().replace("\n", ", "))
    for pattern, left_out in _STOREY_COUNTS:
        if found := re.search(pattern, text):
            return max(1, left_out + sum(_NUMBERS.get(word) or int(word) for word in found[1].split()))
    return None


def words_of(prompt: str) -> list[str]:
    """Case and accents are dropped. Breaks between phrases become commas."""
    plain = "".join(c for c in unicodedata.normalize("NFKD", prompt.casefold()) if not unicodedata.combining(c))
    return re.findall(r"\d+|[^\W\d_]+|,", re.sub(r"[;:.!?\n/|]", ",", plain))


class Lexicon:
    def __init__(self, words: list[str], vectors: np.ndarray) -> None:
        self.words, self.vectors = words, vectors  # int8, 32 to a standard deviation
        self.rows = {word: row for row, word in enumerate(words)}

    def encode(self, words: list[str]) -> np.ndarray:
        """Unknown words are zero."""
        rows = np.array([self.rows.get(word, -1) for word in words])
        return self.vectors[rows].astype(np.float32) * (rows >= 0)[:, None] / 32


@dataclass(frozen=True)
class Reading:
    wishes: dict[str, str]
    unknown_words: tuple[str, ...]


class TextNetwork(Transformer):
    vocabularies = {"output": _ANSWER_ROWS}

    @staticmethod
    def own_shapes(width: int) -> Shapes:
        return {"input": (width, WORD_WIDTH)}

    def logits(self, vectors: np.ndarray) -> Tensor:
        """(batch, words, WORD_WIDTH) to (batch, answers). "Left open" has a logit of zero."""
        ops = self.backend
        hidden = self.hidden(ops.linear(ops.tensor(vectors), self.weights["input"]))
        return ops.largest(ops.linear(hidden, self.weights["output"]), 1)

    def _answers(self, words: list[str], lexicon: Lexicon) -> dict[str, str]:
        logits = self.backend.numpy(self.logits(lexicon.encode(words)[None]))[0]
        logits[[_ANSWER_ROWS.rows[answer] for answer in self.unknown.get("output", ())]] = -np.inf
        scores = dict(zip(ANSWERS, np.split(logits, ANSWER_ENDS[:-1]), strict=True))
        return {name: ANSWERS[name][row.argmax()] for name, row in scores.items() if row.max() > 0}

    def _declared(self, words: list[str]) -> dict[str, tuple[str, str]]:
        """What was declared after this network was trained is known by its phrases: each trait's answer and phrase."""
        text, unknown, found = f" {' '.join(words)} ", self.unknown.get("output", ()), {}
        for name, answers in _PHRASES.items() if unknown else ():
            said = [(value, each) for value, phrases in answers.items() for each in phrases if f" {each} " in text]
            if said and f"{name}={(longest := max(said, key=lambda pair: len(pair[1])))[0]}" in unknown:
                found[name] = longest
        return found

    def read(self, prompt: str, lexicon: Lexicon) -> Reading:
        if len(prompt) > MAX_PROMPT_LENGTH:
            raise MansardError(f"The prompt has {len(prompt):,} characters, and the limit is {MAX_PROMPT_LENGTH}")
        words = words_of(prompt)
        meant = dict.fromkeys(word for word in words if word != ",")
        declared = self._declared(words)
        in_phrases = {word for _, phrase in declared.values() for word in phrase.split()}
        unknown = tuple(word for word in meant if word not in lexicon.rows and word not in in_phrases)
        if len(unknown) == len(meant):
            cause = "has no word that the model knows" if meant else "is empty"
            raise MansardError(f'The prompt {cause}. Describe a building in English, such as "castle, three storeys"')

        if (storeys := storeys_in(prompt)) and storeys > MAX_STOREYS:
            raise MansardError(f"The prompt asks for more storeys than the limit of {MAX_STOREYS}")
        wishes = {name: value for name, value in self._answers(words, lexicon).items() if name not in _OF_HEIGHT}
        wishes |= {name: value for name, (value, _) in declared.items()}
        if storeys:
            wishes["storeys"] = str(storeys)
        else:
            # The network takes any number, and any storey that is named, for the height, so it is shown neither.
            words = words_of(re.sub(_NAMED_STOREY, ",", prompt, flags=re.IGNORECASE))
            words = [word for word in words if not word.isdecimal() and word not in _NUMBERS]
            if height := self._answers(words or [","], lexicon).get("height"):
                wishes |= {"storeys": "1"} if height == "single-story" else {"height": height}
        # The finer trait settles the coarser.
        if "storeys" in wishes:
            wishes["height"] = height_of(int(wishes["storeys"]))
        if "roof form" in wishes:
            wishes["roof"] = "pitched"
        return Reading(wishes, unknown)
