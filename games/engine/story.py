"""Describes a verified record in words, for `tienlen verify`. It states only what was checked."""

import json
from collections.abc import Iterator
from itertools import groupby

from games.engine import formats
from games.engine.cards import written
from games.engine.deal import MAX_CLIENT_SEED
from games.engine.flaws import tidied
from games.engine.notation import Json
from games.engine.reckoning import Line, reckon_game
from games.engine.rules import Rules
from games.engine.rulesets import RULESETS, house_rules
from games.engine.verify import verify, warnings_about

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
_WHY_IT_COVERS = {
    "frozen": "it was the first to pass when it could have played, and the table was frozen",
    "last_card": "it could have played a higher single when the winner was next with one card",
}
_CLOCK = (
    "Clock: {turn_seconds} s a turn and {reserve_seconds} s in reserve; "
    "timeouts in a row that resign: {missed_turns}"
)
_MOVERS = {
    "timeout": " (out of time)",
    "order": " (by standing order)",
    "operator": " (by the operator, for a suspended or erased account)",
    "withdrawal": " (withdrawn from the tournament)",
}


def tell(record: Json) -> Iterator[str]:
    """Lines that are safe for a terminal."""
    (end, _, history), record = verify(record), tidied(record)
    header, result = record["header"], record["result"]
    who = [_who(number, seat) for number, seat in enumerate(header["seats"])]
    game, ruleset, started = (_safe(header.get(key)) for key in ("game", "ruleset", "started_at"))
    differences = list(_differences(str(header.get("ruleset")), end.rules))
    ruleset += " with house rules" if differences else ""
    yield f"Game {game}: {ruleset}, stake {header['stake']}, dealt at {started}"
    yield from differences
    if formats.binds_clock(header["format"]):
        yield _CLOCK.format_map(header["clock"])
    yield from _seats(record)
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
    lines = reckon_game(end, history)
    yield from _payments(lines, header["stake"], who)
    yield from dict.fromkeys(note for line in lines for note in _remarks(line, end.rules, who))
    yield from (f"Warning: {warning}" for warning in warnings_about(record))


def _differences(ruleset: str, rules: Rules) -> Iterator[str]:
    if ruleset not in RULESETS:
        yield "This version knows no such rule set. The rules were"
        yield from (f"  {name}: {json.dumps(value)}" for name, value in rules.as_options().items())
    elif changed := house_rules(ruleset, rules):
        yield f"Rules that differ from {ruleset}"
        for name, value in changed.items():
            usual = RULESETS[ruleset].options[name]
            pairs = {name: (value, usual)}
            if name == "penalties" and value and usual:
                pairs = {f"{name}.{price}": (value[price], usual[price]) for price in value}
            for label, (here, there) in pairs.items():
                if here != there:
                    yield f"  {label}: {json.dumps(here)}, instead of {json.dumps(there)}"


def _seats(record: Json) -> Iterator[str]:
    seats, labels = record["header"]["seats"], record.get("names")
    yield "Seats (names are unchecked, as anyone can change them: go by the ids)"
    for number, seat in enumerate(seats):
        bot, seed = seat.get("bot"), seat["client_seed"]
        facts = [f"{_safe(bot)} bot" if bot else f"player {_safe(seat.get('player_id'))}"]
        facts.append(f'client seed "{_safe(seed)}"' if seed else "no client seed")
        if isinstance(labels, list) and number < len(labels) and labels[number]:
            facts.append(f'unchecked name "{_safe(labels[number])}"')
        yield f"  seat {number}: {', '.join(facts)}"
    if not any(s["client_seed"] and s.get("player_id") and not s.get("bot") for s in seats):
        yield "Warning: no person gave a client seed, so the operator could have chosen this deal."


def _payments(lines: list[Line], stake: int, who: list[str]) -> Iterator[str]:
    for index, line in enumerate(line for line in lines if line.payment.stakes):
        payer, payee, stakes, reason, covered = line.payment
        chips = "1 chip" if stakes * stake == 1 else f"{stakes * stake} chips"
        why = f"{_REASONS[reason]} ({reason})"
        if covered is not None:
            why += f", covering for {who[covered]}"
        yield f"  [{index}] {who[payer]} pays {who[payee]} {chips} ({stakes} × the stake) {why}"
        for cards, _, price, bomb in line.items:
            how = bomb and f", chopped by {written(bomb.combination.cards)} at move {bomb.move}"
            yield f"      {written(cards)}{how or ''}: {price} × the stake"


def _remarks(line: Line, rules: Rules, who: list[str]) -> Iterator[str]:
    """Why a payment is not the sum of its items, falls to another seat, or is not there at all."""
    name = who[line.payment.payer]
    if line.times > 1:
        times = line.times
        yield f"  The winner went out with 3S, so it is paid {times} times the price of the result."
    if line.resigned and line.payment.reason == "frozen":
        yield f"  {name} is frozen because it resigned before it had played a card."
    if line.cover:
        yield f"  {name} covers: {_WHY_IT_COVERS[line.cover]}."
    if line.relief == "went_out":
        chopped = written(line.items[-1].cards)
        yield f"  {name} owes nothing for the chop of {chopped}: it had gone out."
    elif line.relief == "cap":
        yield f"  {name} reached the loss cap, {rules.loss_cap} × the stake, and pays no more."
    elif line.relief == "cut_short":
        yield f"  {name} owes nothing for what it still held: the game was cut short."


def _deed(move: Json, who: list[str]) -> str:
    if move["action"] == "play":
        return f"plays {' '.join(move['cards'])} ({move['shape']})"
    if move["action"] == "peek":
        return f"peeks at {who[move['target']]}"
    return "passes" if move["action"] == "pass" else "resigns"


def _who(number: int, seat: Json) -> str:
    bot = seat.get("bot")
    return f"seat {number} ({f'{_safe(bot)} bot' if bot else _safe(seat.get('player_id'))[:8]})"


def _safe(value: object) -> str:
    return "".join(c if c.isprintable() else "?" for c in str(value)[:MAX_CLIENT_SEED])
