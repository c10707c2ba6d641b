import argparse
import sys
import time

from tests.drill.run import drill

parser = argparse.ArgumentParser(prog="make drill", description="The long fault drill.")
parser.add_argument("--target", choices=["cluster", "serve"], action="append", help="default: both")
parser.add_argument("--games", type=int, default=1000)
parser.add_argument("--faults", type=int, default=100)
parser.add_argument("--tables", type=int, default=24)
parser.add_argument("--seed", type=int, default=1)
options = vars(parser.parse_args())

failed = False
for target in options.pop("target") or ["cluster", "serve"]:
    began = time.monotonic()
    report = drill(target, **options)
    print(
        f"{target}: {report.games:,} games, {report.moves:,} acknowledged moves, "
        f"{report.messages:,} messages, {report.holidays} holidays, "
        f"{report.tournaments} tournaments and "
        f"{report.faults.total()} faults in {time.monotonic() - began:.0f} s {dict(report.faults)}"
    )
    print("\n".join(report.findings) or "Nothing was lost, doubled or left.", flush=True)
    failed |= bool(report.findings)
sys.exit(failed)
