"""A verified record, told in words."""

from collections.abc import Iterator
from itertools import groupby

from games.engine.notation import Json

_PLACES = ("1st", "2nd", "3rd", "4th")
_REASONS = {
    "instant_win": "for the instant win",
    "chop": "for being chopped",
    "frozen": "for being frozen, having played no card",
    "loser": "for coming last",
    "place": "for its place",
    "cards": "for the cards left in its hand",
    "leftover": "for twos and bombs left in its hand",
    "three_of_spades": "for the three of spades left in its hand",
}
_MOVERS = {"timeout": " (out of time)", "order": " (by standing order)"}


def tell(record: Json) -> Iterator[str]:
    """Lines that are safe for a terminal."""
    header, result = record["header"], record["result"]
    who = [_who(record, seat) for seat in range(len(header["seats"]))]
    game, ruleset, started = (_safe(header.get(key)) for key in ("game", "ruleset", "started_at"))
    yield f"Game {game}: {ruleset}, stake {header['stake']}, dealt at {started}"
    yield "The deal"
    for name, hand in zip(who, record["hands"], strict=True):
        yield f"  {name}: {' '.join(hand)}"
    for trick, moves in groupby(record["moves"], key=lambda move: move["trick"]):
        yield f"Trick {trick}"
        for move in moves:
            deed = _deed(move, who) + _MOVERS.get(move["by"], "")
            yield f"  {move['number']}. {who[move['seat']]} {deed}"
    yield "Places" + (f", after an instant win ({win})" if (win := result["instant_win"]) else "")
    for place, name in sorted(zip(result["places"], who, strict=True)):
        yield f"  {_PLACES[place - 1]}: {name}"
    yield "Payments"
    for index, payment in enumerate(result["payments"]):
        price = f"{payment['amount']} chips ({payment['stakes']} × the stake)"
        why = f"{_REASONS[payment['reason']]} ({payment['reason']})"
        if "for" in payment:
            why += f", covering for {who[payment['for']]}"
        yield f"  [{index}] {who[payment['from']]} pays {who[payment['to']]} {price} {why}"


def _deed(move: Json, who: list[str]) -> str:
    if move["action"] == "play":
        return f"plays {' '.join(move['cards'])} ({move['shape']})"
    if move["action"] == "peek":
        return f"peeks at {who[move['target']]}"
    return "passes" if move["action"] == "pass" else "resigns"


def _who(record: Json, seat: int) -> str:
    # Names are not checked, so they may be anything at all.
    names, bot = record.get("names"), record["header"]["seats"][seat].get("bot")
    name = names[seat] if isinstance(names, list) and seat < len(names) else None
    return f"seat {seat} ({_safe(f'{bot} bot' if bot else name or 'no name')})"


def _safe(value: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(value)[:60])
