"""`python -m mansard ARGS`, and `blender -b -P __main__.py -- ARGS` with nothing installed."""

import sys
from importlib import import_module, util
from pathlib import Path

if __name__ == "__main__":
    arguments = sys.argv[1:]
    if not __package__:
        # Blender runs this file alone, outside its package.
        arguments = arguments[arguments.index("--") + 1 :] if "--" in arguments else []
        spec = util.spec_from_file_location("mansard", Path(__file__).with_name("__init__.py"))
        assert spec and spec.loader
        sys.modules["mansard"] = util.module_from_spec(spec)
        spec.loader.exec_module(sys.modules["mansard"])
    sys.exit(import_module("mansard.cli").main(arguments))
