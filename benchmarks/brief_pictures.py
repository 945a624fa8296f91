"""Pictures of some prompts for a blind judge, who is to see only each prompt and its picture."""

import argparse
import json
from pathlib import Path
from random import SystemRandom

from blind import check_paths, save_picture

import mansard


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("prompts", type=Path, help="a text file, with one to a line")
    parser.add_argument("folder", type=Path, help="the judge's: pictures, and prompts.json")
    parser.add_argument("key", type=Path, help="what the product said of each, to tell a silent miss from a named one")
    parser.add_argument("--seed", type=int, default=0)
    parser.add_argument("--samples", type=int, default=8)
    options = parser.parse_args()
    check_paths(options.folder, options.key)
    prompts = [line for line in options.prompts.read_text("utf-8").splitlines() if line.strip()]
    SystemRandom().shuffle(prompts)
    options.folder.mkdir(parents=True, exist_ok=True)
    named, key = {f"{number:03}": prompt for number, prompt in enumerate(prompts, 1)}, {}
    (options.folder / "prompts.json").write_text(json.dumps(named, indent=1))
    for name, prompt in named.items():
        result = mansard.generate(prompt, options.seed)
        save_picture(result.building, options.folder / f"{name}.jpg", (440, 330), options.samples)
        key[name] = {"prompt": prompt, "said": result.summary()}
        options.key.write_text(json.dumps(key, indent=1))


if __name__ == "__main__":
    main()
