"""Describes a verified record in words, for `tienlen verify`. It states only what was checked."""

import json
from collections.abc import Iterator
from itertools import groupby, pairwise

from games.engine import formats
from games.engine.cards import THREE_OF_SPADES, card_set, names, read_cards
from games.engine.deal import MAX_CLIENT_SEED
from games.engine.flaws import tidied
from games.engine.notation import Json
from games.engine.payments import Priced, chop_price, leftovers
from games.engine.rules import Rules
from games.engine.rulesets import RULESETS, house_rules
from games.engine.shapes import SHAPES, Combination
from games.engine.state import Chop, Seat, State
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
    end, record = verify(record).state, tidied(record)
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
    yield from _payments(record, end, who)
    yield from _remarks(record["result"]["payments"], end, who)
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


def _payments(record: Json, end: State, who: list[str]) -> Iterator[str]:
    owed = [chop for chop in end.chops if chop.pot and not chop.excused]
    for index, payment in enumerate(record["result"]["payments"]):
        payer, reason, stakes = payment["from"], payment["reason"], payment["stakes"]
        chips = "1 chip" if payment["amount"] == 1 else f"{payment['amount']} chips"
        price = f"{chips} ({stakes} × the stake)"
        why = f"{_REASONS[reason]} ({reason})"
        if "for" in payment:
            why += f", covering for {who[payment['for']]}"
        yield f"  [{index}] {who[payer]} pays {who[payment['to']]} {price} {why}"
        hand, items = end.hands[payment.get("for", payer)], []
        if reason == "chop":
            # The cap drops only a payer's last debts, so this is the first of its own not yet told.
            chop = next(chop for chop in owed if chop.chopped == payer)
            owed.remove(chop)
            items = list(_chopped(chop, record["moves"], end.rules))
        elif reason == "leftover":
            items = [(item, "") for item in leftovers(hand, end.rules)]
        elif reason == "cards":
            items = [(Priced(hand, hand.bit_count()), "")]
        for item, how in items:
            yield f"      {' '.join(names(item.cards))}{how}: {item.stakes} × the stake"


def _chopped(chop: Chop, moves: list[Json], rules: Rules) -> Iterator[tuple[Priced, str]]:
    """Each play that added to the trick's pot, and what chopped it."""
    plays = (move for move in moves if move["trick"] == chop.trick and move["action"] == "play")
    for beaten, bomb in pairwise(plays):
        if rules.penalties and SHAPES[bomb["shape"]] in rules.bomb_shapes:
            play = Combination(SHAPES[beaten["shape"]], card_set(read_cards(beaten["cards"])))
            how = f", chopped by {' '.join(bomb['cards'])} at move {bomb['number']}"
            yield Priced(play.cards, chop_price(play, rules.penalties)), how


def _remarks(payments: list[Json], end: State, who: list[str]) -> Iterator[str]:
    """Why a payment is not the sum of its items, falls to another seat, or is not there at all."""
    for chop in end.chops:
        if chop.excused and chop.pot:
            yield f"  {who[chop.chopped]} owes no chop in trick {chop.trick}: it had gone out."
    if end.marks.won_with_three:
        times = end.rules.three_of_spades_win
        yield f"  The winner went out with 3S, so it is paid {times} times the price of the result."
    for seat, name in enumerate(who):
        own = [payment for payment in payments if payment["from"] == seat]
        if any("for" in payment for payment in own):
            custom = "last_card" if seat == end.marks.feeder else "frozen"
            yield f"  {name} covers: {_WHY_IT_COVERS[custom]}."
        if sum(payment["stakes"] for payment in own) == (cap := end.rules.loss_cap):
            yield f"  {name} reached the loss cap, {cap} × the stake, and pays no more."
        elif _was_spared(seat, own, end):
            yield f"  {name} owes nothing for what it still held: the game was cut short."


def _was_spared(seat: Seat, paid: list[Json], end: State) -> bool:
    rules, hand = end.rules, end.hands[seat]
    priced = leftovers(hand, rules) or (hand & THREE_OF_SPADES and rules.three_of_spades_left)
    was_left = rules.plays_on and end.move_count and end.in_play(seat) and end.places[seat] != 1
    charged = any(payment["reason"] in ("leftover", "three_of_spades") for payment in paid)
    return bool(priced and was_left and not charged)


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
