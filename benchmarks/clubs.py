"""One month's standings for a club of 500, with 10,000 games in its history and with 100,000."""

from benchmarks.sizes import compare_sizes


def main() -> None:
    compare_sizes("inside_clubs", (10_000, 100_000), "games", samples=10)
