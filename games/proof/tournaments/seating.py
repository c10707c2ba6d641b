"""The draw: who sits where in a round.

In order of weight, it avoids opponents who have met, gives the short tables to those who have had
the fewest, and keeps like scores together.
"""

from collections import Counter
from collections.abc import Mapping, Sequence
from itertools import accumulate, combinations, pairwise, permutations
from math import ceil
from typing import NamedTuple, TypeAlias

from games.engine.rules import MIN_SEATS
from games.proof.tournaments.seeds import shuffled
from games.proof.tournaments.standings import Score

Seats: TypeAlias = Sequence[int | None]
"""One table's entries, by seat. None is a bot."""

# Each outweighs any sum of those below it. A gap in stakes costs its square.
_MET_AGAIN, _BOTS_AGAIN = 1 << 80, 1 << 60
# A small field has few ways out of a bad start, and can afford to start again.
_MOST_ATTEMPTS, _PAIRS_TO_TRY = 32, 8192


class Round(NamedTuple):
    tables: list[Seats]
    bye: int | None = None
    """The entry that sits out."""


def draw_round(
    seed: bytes, scores: Mapping[int, Score], size: int, earlier: Sequence[Seats], *, bots: bool
) -> Round:
    """Without bots a short table plays short, and only tables of two can leave someone alone."""
    if bots:
        return Round(draw(seed, scores, size, earlier))
    bye = _bye(seed, scores, earlier) if size == MIN_SEATS and len(scores) % size else None
    seated = {entry: score for entry, score in scores.items() if entry != bye}
    return Round(draw(seed, seated, size, earlier, bots=False), bye)


def _bye(seed: bytes, scores: Mapping[int, Score], earlier: Sequence[Seats]) -> int:
    """By lot, among those who have played the most rounds. No score can steer it."""
    played = Counter(entry for table in earlier for entry in table)
    return max(shuffled(sorted(scores), seed, "bye"), key=lambda entry: played[entry])


def draw(
    seed: bytes,
    scores: Mapping[int, Score],
    size: int,
    earlier: Sequence[Seats],
    *,
    bots: bool = True,
) -> list[Seats]:
    """The tables, best first, for these entries, given all the tables of `earlier` rounds."""
    by_score = sorted(shuffled(sorted(scores), seed, "ties"), key=lambda entry: scores[entry].order)
    field = _Field(by_score, scores, size, earlier)
    best = field.improved(list(range(len(by_score))))
    for attempt in range(1, min(_MOST_ATTEMPTS, _PAIRS_TO_TRY // len(by_score) ** 2)):
        if field.cost(best) < _BOTS_AGAIN:
            break
        start = shuffled(range(len(by_score)), seed, f"attempt {attempt}")
        best = min(best, field.improved(start), key=field.cost)
    sat = Counter((entry, seat) for table in earlier for seat, entry in enumerate(table))
    tables = []
    for number, group in enumerate(sorted(map(sorted, best)), 1):
        empty = size - len(group) if bots else 0
        seats = [*(by_score[player] for player in group), *[None] * empty]
        tables.append(_least_worn(shuffled(seats, seed, f"seats {number}"), sat))
    return tables


class _Field:
    """The search. A player is a position in the standings, from 0. Spare seats count as bots."""

    def __init__(
        self, entries: list[int], scores: Mapping[int, Score], size: int, earlier: Sequence[Seats]
    ) -> None:
        count = ceil(len(entries) / size)
        fewest, fuller = divmod(len(entries), count)
        self.sizes = [fewest + (table < fuller) for table in range(count)]
        self.bots = [size - people for people in self.sizes]
        stakes = [scores[entry].stakes for entry in entries]
        self.pair_cost = [[(mine - theirs) ** 2 for theirs in stakes] for mine in stakes]
        self.bot_cost = [0] * len(entries)
        position = {entry: player for player, entry in enumerate(entries)}
        for table in earlier:
            players = [position[entry] for entry in table if entry in position]
            for a, b in permutations(players, 2):
                self.pair_cost[a][b] += _MET_AGAIN
            for player in players:
                self.bot_cost[player] += _BOTS_AGAIN * (size - len(table) + table.count(None))

    def cost(self, tables: list[list[int]]) -> int:
        return sum(
            sum(self.pair_cost[a][b] for a, b in combinations(table, 2))
            + sum(self.bot_cost[player] for player in table) * bots
            for table, bots in zip(tables, self.bots, strict=True)
        )

    def improved(self, order: list[int]) -> list[list[int]]:
        """Cut the order into tables, then swap players until no swap lowers the cost."""
        tables = [order[a:b] for a, b in pairwise(accumulate(self.sizes, initial=0))]
        table_of = {player: n for n, table in enumerate(tables) for player in table}
        cost_at = [self._costs_at(table, self.bots[n]) for n, table in enumerate(tables)]
        swapped = True
        while swapped:
            swapped = False
            for a in order:
                here, mine = cost_at[table_of[a]], self.pair_cost[a]
                # What each pays now, less what each would pay at the other's table without them.
                gain, b = max(
                    (here[a] + cost_at[n][b] - here[b] - cost_at[n][a] + 2 * mine[b], b)
                    if n != table_of[a]
                    else (0, b)
                    for b, n in table_of.items()
                )
                if gain > 0:
                    swapped = True
                    table_of[a], table_of[b] = table_of[b], table_of[a]
                    for new, old in ((a, b), (b, a)):
                        n = table_of[new]
                        tables[n][tables[n].index(old)] = new
                        cost_at[n] = self._costs_at(tables[n], self.bots[n])
        return tables

    def _costs_at(self, table: list[int], bots: int) -> list[int]:
        """What it would cost each player to sit with all of these."""
        rows = [self.pair_cost[player] for player in table] + [self.bot_cost] * bots
        return list(map(sum, zip(*rows, strict=True)))


def _least_worn(seats: Seats, sat: Counter[tuple[int | None, int]]) -> Seats:
    """The order in which the players have had their seats least often."""

    def wear(order: Seats) -> int:
        return sum(sat[entry, seat] for seat, entry in enumerate(order) if entry is not None)

    return list(min(permutations(seats), key=wear))
