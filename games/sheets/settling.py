"""Who pays whom at the end of the evening."""

from collections.abc import Iterator, Sequence


def settle(totals: Sequence[int]) -> Iterator[tuple[int, int, int]]:
    """Payer, payee and stakes. Each squares a seat and the last two, so there are fewer than seats.

    >>> list(settle([5, -3, 3, -5]))
    [(3, 0, 5), (1, 2, 3)]
    """
    owed = list(totals)
    while any(owed):
        payer, payee = owed.index(min(owed)), owed.index(max(owed))
        stakes = min(-owed[payer], owed[payee])
        owed[payer] += stakes
        owed[payee] -= stakes
        yield payer, payee, stakes
