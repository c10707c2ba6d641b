"""What appending and proving cost in a long log, against a short one."""

from benchmarks.sizes import compare_sizes


def main() -> None:
    compare_sizes("inside_log", (10_000, 1_000_000), "entries", samples=100)
