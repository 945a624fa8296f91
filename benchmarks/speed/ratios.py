"""Today's product beside release 0.1. A ratio above 1 means that today's is quicker."""

from pathlib import Path
from statistics import median

from timing import Release, table

README_PROMPT = "castle, three storeys, pitched roof"
RENDERED = ("cottage", "townhouse", "church")
SEED = 5100


def _row(name: str, old: float, new: float) -> tuple[str, ...]:
    return name, f"{old:.2f}", f"{new:.2f}", f"{old / new:.2f}"


def _commands(folder: Path, old: Release, new: Release) -> list[tuple[str, ...]]:
    def generating(release: Release, prompt: str, count: int, *more: object) -> float:
        output = folder / f"{prompt} {release is old} {len(more)}"
        return release.command("generate", prompt, "--count", count, "--seed", SEED, "-o", output, *more)

    def rendering(release: Release) -> float:
        source = folder / f"rendered {release is old}"
        for prompt in RENDERED:
            release.command("generate", prompt, "--seed", SEED, "-o", source / f"{prompt}.json")
        return release.command("render", source, "-o", folder / f"pictures {release is old}")

    mansions, both = generating(old, "mansion", 50), (old, new)
    pictures = (each.command("generate", README_PROMPT, "-o", folder / "castle.png") for each in both)
    return [
        _row("`generate cottage --count 200`", *(generating(each, "cottage", 200) for each in both)),
        _row("`generate mansion --count 50`", mansions, generating(new, "mansion", 50)),
        _row("The same, with `--furniture 0`", mansions, generating(new, "mansion", 50, "--furniture", 0)),
        _row("The README's first picture", *pictures),
        _row(f"`render`, of {len(RENDERED)} buildings", *map(rendering, both)),
    ]


def _buttons(old: Release, new: Release) -> list[tuple[str, ...]]:
    (old_first, *old_later), (first, *later) = old.probe("presses", "mansion"), new.probe("presses", "house", "yes")
    return [
        _row("Generate, first press: 0.1's mansion, and a furnished house", old_first, first),
        _row("The same, pressed as the panel opens", old_first, *new.probe("presses", "house", "", 1)),
        _row(f"The median of {len(later)} more presses", median(old_later), median(later)),
    ]


def _merged(folder: Path, old: Release, new: Release) -> list[tuple[str, ...]]:
    files = [folder / f"{name} mansion.json" for name in ("old", "new")]
    for release, file in zip((old, new), files, strict=True):
        release.command("generate", "mansion", "--seed", SEED, "-o", file)
    before, same, own = old.probe("merged", files[0]), *(new.probe("merged", file) for file in files)
    triangles = [f"{each.pop('triangles'):,}" for each in (before, same, own)]
    rows = [(*_row(suffix, old, same[suffix]), *_row("", old, own[suffix])[2:]) for suffix, old in before.items()]
    return [*rows, ("Triangles", triangles[0], triangles[1], "", triangles[2], "")]


def run(folder: Path, old: Release, new: Release) -> None:
    table("Beside release 0.1", ("", "0.1, s", "Now, s", "Ratio"), _commands(folder, old, new) + _buttons(old, new))
    heads = ("", "0.1, s", "Now, the same file, s", "Ratio", "Now, a furnished mansion, s", "Ratio")
    table("Merged exports of a mansion", heads, _merged(folder, old, new))
