"""Recompute the stored results: `python -m scripts.reproduce [names]`."""

import json
import pkgutil
import sys
from importlib import import_module
from pathlib import Path

RESULTS = Path(__file__).parents[2] / "book" / "results"
found = pkgutil.iter_modules([str(Path(__file__).parent)])
known = [module.name for module in found if not module.name.startswith("_")]
if unknown := set(sys.argv[1:]) - set(known):
    sys.exit(
        f"no experiment is called {', '.join(sorted(unknown))}; choose from {', '.join(known)}"
    )

for name in sys.argv[1:] or known:
    print(f"Computing {name}", flush=True)
    result = import_module(f"scripts.reproduce.{name}").compute()
    text = json.dumps({"command": f"make reproduce ONLY={name}", **result}, ensure_ascii=False)
    (RESULTS / f"{name}.json").write_text(text + "\n", encoding="utf-8")
