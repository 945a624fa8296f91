"""`python -m mansard ARGS`, and `blender -b -P __main__.py -- ARGS` with nothing installed."""

import sys
import traceback
from importlib import import_module, util
from pathlib import Path


def _run() -> int:
    arguments = sys.argv[1:]
    if not __package__:
        # Blender runs this file alone, outside its package.
        arguments = arguments[arguments.index("--") + 1 :] if "--" in arguments else []
        spec = util.spec_from_file_location("mansard", Path(__file__).with_name("__init__.py"))
        assert spec and spec.loader
        sys.modules["mansard"] = util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["mansard"])
    return import_module("mansard.cli").main(arguments)


if __name__ == "__main__":
    try:
        sys.exit(_run())
    except Exception:
        # Blender would print it, and exit with 0.
        traceback.print_exc()
        sys.exit(1)
