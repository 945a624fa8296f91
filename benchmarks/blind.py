"""A blind test: can a judge that sees only a picture, and the list of choices, name the type, style or condition?

python benchmarks/blind.py render types|styles|conditions FOLDER KEY.json [--each 2] [--seed 0] [--only NAME...]
python benchmarks/blind.py score KEY.json ANSWERS.json

Give the judge FOLDER alone. It answers with a JSON object: for each picture's name, its guesses, the likeliest first.
"""

import argparse
import json
from collections import Counter
from dataclasses import replace
from pathlib import Path
from random import Random, SystemRandom
from tempfile import TemporaryDirectory
from typing import Any

import mansard
from mansard.engine.brief import vocabulary

SIZE = (440, 330)
NONE = "none"
# Types that any style may be asked for in, and that do not give one away.
PLAIN_TYPES = ("house", "shop", "town hall", "tavern", "apartment", "mansion", "hotel", "tower", "library", "villa")


def choices_of(subject: str) -> list[str]:
    """A sound building is among the conditions, so that a judge cannot count on there being one."""
    names = getattr(vocabulary, subject.upper())
    return [*names, *[NONE] * (subject == "conditions")]


def brief_for(subject: str, answer: str, rng: Random) -> dict[str, Any]:
    if subject == "types":
        return {"type": answer}
    if subject == "styles":
        return {"type": rng.choice(PLAIN_TYPES), "style": answer}
    return {"type": rng.choice(choices_of("types"))} | ({} if answer == NONE else {"condition": [answer]})


def check_paths(folder: Path, key: Path) -> None:
    if folder.resolve() in key.resolve().parents:
        raise SystemExit("The key must be kept outside the judge's folder")
    if key.exists() or (folder.exists() and any(folder.iterdir())):
        raise SystemExit("Give a new key, and a new or empty folder")


def save_picture(building: mansard.Building, path: Path, size: tuple[int, int], samples: int) -> None:
    import bpy  # noqa: F401
    from PIL import Image

    from mansard.addon.export.writers import scratch_scene
    from mansard.addon.render import picture

    with TemporaryDirectory() as scratch, scratch_scene(building) as scene:
        picture.render(scene, Path(scratch, "picture.png"), size, samples)
        # Saved anew, without the notes that Blender writes into a picture.
        Image.open(Path(scratch, "picture.png")).convert("RGB").save(path, quality=90)


def render(options: argparse.Namespace) -> None:
    subject, folder, choices = options.subject, options.folder, choices_of(options.subject)
    check_paths(folder, options.key)
    if unknown := set(options.only or ()) - set(choices):
        raise SystemExit(f"Not among the {subject}: {', '.join(sorted(unknown))}")
    cases = [(answer, options.seed + number) for answer in options.only or choices for number in range(options.each)]
    # By no seed, so that the names cannot be worked out.
    SystemRandom().shuffle(cases)
    folder.mkdir(parents=True, exist_ok=True)
    (folder / "choices.txt").write_text("\n".join(sorted(choices)) + "\n")
    key = {}
    for number, (answer, seed) in enumerate(cases, 1):
        brief, name = brief_for(subject, answer, Random(f"{answer} {seed}")), f"{number:03}"
        building = mansard.generate("", seed, brief=brief, source=options.source, model=options.model).building
        if any(map(str.isalnum, building.look.get("lettering", ""))):  # a pictured emblem may stay
            building = replace(building, look=building.look | {"lettering": ""})
        save_picture(building, folder / f"{name}.jpg", SIZE, options.samples)
        key[name] = {"answer": answer, "brief": brief, "seed": seed}
        options.key.write_text(json.dumps(key, indent=1))


def scores(key: dict[str, Any], answers: dict[str, Any]) -> dict[str, Any]:
    """Shares that are right at the first guess and within three. A picture with no answer counts as missed."""
    guessed = {Path(name).stem: [each] if isinstance(each, str) else each for name, each in answers.items()}
    by_class: dict[str, list[list[str]]] = {}
    for name, case in key.items():
        by_class.setdefault(case["answer"], []).append([each.strip().lower() for each in guessed.get(name, ())])
    classes = {
        answer: {
            "pictures": len(rows),
            **{f"top {count}": sum(answer in row[:count] for row in rows) / len(rows) for count in (1, 3)},
            "taken for": dict(Counter(row[0] for row in rows if row and row[0] != answer).most_common()),
        }
        for answer, rows in by_class.items()
    }
    return {
        "pictures": len(key),
        "unanswered": sorted(name for name in key if not guessed.get(name)),
        **{top: sum(row[top] * row["pictures"] for row in classes.values()) / len(key) for top in ("top 1", "top 3")},
        "classes": dict(sorted(classes.items(), key=lambda item: (item[1]["top 3"], item[1]["top 1"], item[0]))),
    }


def score(options: argparse.Namespace) -> None:
    found = scores(*(json.loads(path.read_text()) for path in (options.key, options.answers)))
    print("| Answer | Pictures | Top 1 | Top 3 | Taken for |\n|---|---|---|---|---|")
    for name, row in (*found["classes"].items(), ("All", found)):
        others = ", ".join(f"{other} {count}" for other, count in row.get("taken for", {}).items())
        print(f"| {name} | {row['pictures']} | {row['top 1']:.0%} | {row['top 3']:.0%} | {others} |")
    if found["unanswered"]:
        print("Unanswered:", *found["unanswered"])


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.RawDescriptionHelpFormatter)
    commands = parser.add_subparsers(required=True)
    rendering, scoring = commands.add_parser("render"), commands.add_parser("score")
    rendering.add_argument("subject", choices=("types", "styles", "conditions"))
    for command, run, paths in ((rendering, render, ("folder", "key")), (scoring, score, ("key", "answers"))):
        command.set_defaults(run=run)
        for name in paths:
            command.add_argument(name, type=Path)
    rendering.add_argument("--each", type=int, default=2, help="pictures of each answer")
    rendering.add_argument("--seed", type=int, default=0, help="that of each answer's first picture")
    rendering.add_argument("--only", nargs="+", help="the answers to render; the judge still gets every choice")
    rendering.add_argument("--samples", type=int, default=6)
    rendering.add_argument("--source", choices=("model", "grammar"), default="model")
    rendering.add_argument("--model")
    options = parser.parse_args()
    options.run(options)


if __name__ == "__main__":
    main()
