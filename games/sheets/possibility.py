"""Refuses a hand that cannot have been played, naming the field and the reason."""

from collections import Counter
from collections.abc import Sequence
from itertools import pairwise

from games.engine.cards import TWOS, read_set
from games.engine.combinations import beats, combination_of
from games.engine.rules import LARGEST_HAND, Rules
from games.engine.shapes import SHAPES, Combination
from games.sheets.descriptions import ChopPlay, Description, Left
from games.sheets.pricing import SOME_BOMB, combination, left_of, seat_states
from tienlen_service.plumbing.language import say
from tienlen_service.plumbing.problems import invalid


def check(hand: Description, rules: Rules, names: Sequence[str]) -> None:
    """`names` is by seat."""
    _check_seats(hand, len(names))
    _Judge(hand, rules, names).check()


def _check_seats(hand: Description, seats: int) -> None:
    if sorted(hand.places) != list(range(1, seats + 1)):
        raise invalid("places", say("Give each seat a place of its own, from 1 to {n}.", n=seats))
    if hand.left and len(hand.left) != seats:
        raise invalid("left", say("Give one entry for each of the {n} seats.", n=seats))
    named = [("frozen", seat) for seat in hand.frozen]
    named += [("chops", play.seat) for plays in hand.chops for play in plays]
    for field, seat in [*named, ("covered_by", hand.covered_by or 0)]:
        if seat >= seats:
            raise invalid(field, say("There is no seat {seat}.", seat=seat))
    if len(set(hand.frozen)) < len(hand.frozen):
        raise invalid("frozen", say("A seat is listed twice."))


class _Judge:
    def __init__(self, hand: Description, rules: Rules, names: Sequence[str]) -> None:
        self.hand, self.rules, self.names = hand, rules, names
        self.states, self.winner = seat_states(hand, rules), hand.places.index(1)
        self.dealt = rules.cards_each(len(names))
        self.may_freeze = bool(rules.penalties and rules.penalties.frozen)

    def check(self) -> None:
        hand = self.hand
        if hand.instant_win:
            self._instant_win()
        self._frozen()
        for seat, left in enumerate(left_of(hand)):
            self._left(seat, left)
        gone: set[int] = set()
        for plays in hand.chops:
            for play in plays:
                self._chop_play(play, gone)
            for beaten, bomb in pairwise(plays):
                self._chop(beaten, bomb)
        self._cards_once()
        self._hand_sizes()
        if hand.last_play:
            self._last_play()
        if hand.covered_by is not None:
            self._cover(hand.covered_by)

    def _instant_win(self) -> None:
        hand = self.hand
        if hand.instant_win not in self.rules.instant_wins:
            raise invalid("instant_win", say("That is no instant win under this sheet's rules."))
        if hand.frozen or hand.chops or hand.last_play or hand.covered_by is not None:
            why = say("No card is played after an instant win: nobody chops, covers or is frozen.")
            raise invalid("instant_win", why)

    def _frozen(self) -> None:
        hand = self.hand
        if hand.frozen and not self.may_freeze:
            raise invalid("frozen", say("Nobody is frozen under this sheet's rules."))
        if self.winner in hand.frozen:
            raise invalid("frozen", say("The winner cannot be frozen."))
        if any(hand.places[seat] <= len(hand.places) - len(hand.frozen) for seat in hand.frozen):
            raise invalid("frozen", say("Those who are frozen take the last places."))

    def _left(self, seat: int, left: Left) -> None:
        name, state, rules = self.names[seat], self.states[seat], self.rules
        named = len(left.cards) + sum(SHAPES[bomb].size for bomb in left.bombs)
        # The three of spades may be part of one of those bombs.
        named -= bool(left.bombs) and "3S" in left.cards
        size = max(left.count or 0, named)
        # The opener of a deal of 17 takes one more, and plays at least one.
        most = LARGEST_HAND if self.hand.instant_win and self.dealt == 17 else self.dealt
        why = ""
        if state == "out" and size:
            why = say("{name} went out, and so has no cards left.", name=name)
        elif size > most:
            why = say("{name} cannot hold more than {n} cards.", name=name, n=most)
        elif left.count is not None and named > left.count:
            why = say("{name} has {n} cards left, but more are named.", name=name, n=left.count)
        elif not rules.pair_runs and any(SHAPES[bomb].width == 2 for bomb in left.bombs):
            why = say("This sheet's rules have no runs of pairs.")
        elif state == "frozen" and left.count and len(left.cards) < left.count < self.dealt:
            why = say("{name} is frozen, and so holds all {n} cards.", name=name, n=self.dealt)
        elif state == "playing" and not self.hand.instant_win:
            if rules.scoring == "per_card" and not left.count:
                why = say("Give the number of cards that {name} has left.", name=name)
            elif self.may_freeze and size == self.dealt == 13:
                why = say("{name} played no card, and so is frozen.", name=name)
        if why:
            raise invalid("left", why)

    def _chop_play(self, play: ChopPlay, gone: set[int]) -> None:
        name = self.names[play.seat]
        if self.states[play.seat] == "frozen":
            raise invalid("chops", say("{name} is frozen, and so played no card.", name=name))
        if play.seat in gone or (gone and not self.rules.plays_on):
            raise invalid(
                "chops", say("{name} cannot play once out, or once the hand has ended.", name=name)
            )
        if play.out and self.states[play.seat] != "out":
            raise invalid("chops", say("By the places, {name} did not go out.", name=name))
        if play.out:
            gone.add(play.seat)

    def _chop(self, beaten: ChopPlay, bomb: ChopPlay) -> None:
        table, play, rules = self._made(beaten), self._made(bomb), self.rules
        if beaten.seat == bomb.seat:
            raise invalid("chops", say("Nobody can chop their own play."))
        if table.shape == SOME_BOMB:
            raise invalid("chops", say("Give the cards or the shape of a play that was chopped."))
        able = {*rules.bombs_against(table.target), *(rules.bomb_shapes & {table.shape})}
        if not able:
            raise invalid("chops", say("Under this sheet's rules, nothing chops that play."))
        too_low = table.cards and play.cards and not beats(play, table, rules)
        if too_low or play.shape not in {*able, SOME_BOMB}:
            name = self.names[bomb.seat]
            raise invalid("chops", say("What {name} played does not chop that play.", name=name))

    def _made(self, play: ChopPlay) -> Combination:
        if made := combination(play, self.rules):
            return made
        raise invalid("chops", say("{cards} is not a combination.", cards=" ".join(play.cards)))

    def _cards_once(self) -> None:
        hand = self.hand
        plays = [play.cards for plays in hand.chops for play in plays]
        # The winner may have gone out with a chop, or with the play that was chopped.
        last = [] if hand.last_play in plays else [hand.last_play]
        seen: set[str] = set()
        held = [left.cards for left in hand.left]
        for field, lists in (("left", held), ("chops", plays), ("last_play", last)):
            for card in (card for cards in lists for card in cards):
                if card in seen:
                    raise invalid(field, say("{card} is in two places at once.", card=card))
                seen.add(card)

    def _hand_sizes(self) -> None:
        played: Counter[int] = Counter()
        for play in (play for plays in self.hand.chops for play in plays):
            played[play.seat] += self._made(play).shape.size
        most = LARGEST_HAND if self.dealt == 17 else self.dealt
        for seat, left in enumerate(left_of(self.hand)):
            if played[seat] + (left.count or len(left.cards)) > most:
                why = say("{name} cannot hold more than {n} cards.", name=self.names[seat], n=most)
                raise invalid("chops", why)

    def _last_play(self) -> None:
        written, cards = " ".join(self.hand.last_play), read_set(self.hand.last_play)
        if not combination_of(cards, self.rules):
            raise invalid("last_play", say("{cards} is not a combination.", cards=written))
        if cards & TWOS and not self.rules.finish_on_two:
            raise invalid("last_play", say("Under this sheet's rules, nobody goes out with a two."))

    def _cover(self, seat: int) -> None:
        hand, rules = self.hand, self.rules
        if seat == self.winner or len(hand.places) < 3:
            raise invalid("covered_by", say("Only a loser covers, at a table of three or four."))
        if len(hand.frozen) == len(hand.places) - 1:
            is_due = "frozen" in rules.covers
        else:
            fed = seat not in hand.frozen and len(hand.last_play) <= 1
            is_due = "last_card" in rules.covers and not rules.plays_on and fed
        if not is_due:
            why = say(
                "Under this sheet's rules, {name} cannot cover this hand.", name=self.names[seat]
            )
            raise invalid("covered_by", why)
