"""`make bench`, or `make bench ARGS="tables streams"` for some of them."""

import sys
from importlib import import_module

ALL = ["tables", "capacity", "streams", "dearest", "overload", "deliveries", "workers", "growth"]
ALL += ["engine", "research", "audit", "log", "exports", "bots", "review", "tournaments", "page"]
ALL += ["size", "clubs"]

if unknown := set(sys.argv[1:]) - set(ALL):
    sys.exit(f"No such benchmark: {', '.join(sorted(unknown))}. Choose from {', '.join(ALL)}.")
for name in sys.argv[1:] or ALL:
    print(f"\n{name}", flush=True)
    import_module(f"benchmarks.{name}").main()
