"""Runs a tournament again from its seed and its games' results, and compares it with its record."""

import json
from collections.abc import Iterable, Mapping
from typing import Any, NamedTuple

from games.engine.deal import commitment_to
from games.engine.flaws import Code, Flaw, bad_field, mismatch
from games.engine.notation import Json
from games.engine.options import BadOption, read_rules
from games.engine.rules import Rules
from games.engine.state import Result
from games.proof.tournaments import records, seating, standings
from games.proof.tournaments.records import DrawnRoundJson, EntryChangeJson, TournamentSummaryJson
from games.proof.tournaments.seating import Seats
from games.proof.tournaments.seeds import Seeds
from games.proof.tournaments.standings import Score
from tienlen_service.plumbing.messages import Message


class Played(NamedTuple):
    """A game whose own record is known to be valid."""

    header: Mapping[str, Any]
    server_seed: str
    clock: object
    rules: Rules
    result: Result
    resigned_by: Mapping[int, str]
    """The `by` of each seat's resignation."""


def check_start(record: TournamentSummaryJson) -> None:
    if commitment_to(bytes.fromhex(record["seed"])) != record["commitment"]:
        why = Message("The tournament's seed is not the one behind its commitment.")
        raise Flaw("commitment", why)
    found = [(entrant["entry"], entrant["player_id"]) for entrant in record["entrants"]]
    if found != list(enumerate(sorted({id for _, id in found}), 1)):
        why = Message("The entrants must be listed once each, and numbered in order of their ids.")
        raise Flaw("bad_field", why)
    expect("bad_field", "sum(terms.prizes)", sum(record["terms"]["prizes"]), 100)
    _check_renewals(record)


def _check_renewals(record: TournamentSummaryJson) -> None:
    tables = {number: len(round["tables"]) for number, round in enumerate(record["rounds"], 1)}
    earlier: tuple[int, list[int]] = (0, [])
    for index, renewal in enumerate(record.get("renewals", ())):
        right = commitment_to(bytes.fromhex(renewal["seed"]))
        expect("commitment", f"renewals[{index}].commitment", renewal["commitment"], right)
        round, games = place = renewal["round"], renewal["from_games"]
        if (
            place < earlier
            or round not in tables
            or len(games) not in (0, tables[round])
            or max(games, default=0) > record["terms"]["games_per_round"] + 1
        ):
            raise bad_field(f"renewals[{index}]")
        earlier = place


def check_end(
    record: TournamentSummaryJson, scores: Mapping[int, Score], holders: Mapping[int, str]
) -> None:
    terms = record["terms"]
    pot = terms["entry_fee"] * len(records.payers(record))
    final = records.standings_json(scores, holders, standings.prizes(scores, terms["prizes"], pot))
    _expect_each("result", "standings", record["standings"], final)
    _expect_each("result", "prizes", record["prizes"], records.prizes_json(final))


class Replay:
    def __init__(self, record: TournamentSummaryJson, games: Iterable[Played]) -> None:
        """`games` are in the order in which the rounds name them."""
        self._record, self._terms, self._games = record, record["terms"], iter(games)
        self._seeds = Seeds(record["seed"], dict(record), record.get("renewals", ()))
        self._holders = {e["entry"]: e["player_id"] for e in record["entrants"]}
        self._client_seeds = {e["entry"]: e["client_seed"] for e in record["entrants"]}
        self._ever_in = set(self._holders.values())
        self._scores = dict.fromkeys(self._holders, Score())
        self._earlier: list[Seats] = []
        try:
            self._rules = read_rules(self._terms["rules"])
        except BadOption as error:
            why = Message("{name}: {why}", name="terms.rules", why=error.detail)
            raise Flaw("bad_field", why) from None

    def run(self) -> None:
        """Raises `Flaw` at the first difference."""
        rounds = self._record["rounds"]
        for played, round in enumerate(rounds):
            if not self._goes_on(played):
                why = Message("The tournament should have ended after round {round}.", round=played)
                raise Flaw("result", why)
            expect("bad_field", f"rounds[{played}].round", round["round"], played + 1)
            self._play_round(round)
        if self._goes_on(len(rounds)):
            raise Flaw("unfinished", Message("The rounds stop before the tournament has ended."))
        if next(self._games, None):
            raise Flaw("bad_field", Message("The record holds a game that no round names."))
        check_end(self._record, self._scores, self._holders)

    def _goes_on(self, played: int) -> bool:
        return standings.goes_on(self._scores, played=played, rounds=self._terms["rounds"])

    def _play_round(self, round: DrawnRoundJson) -> None:
        number, path = round["round"], f"rounds[{round['round'] - 1}]"
        playing, size = standings.playing(self._scores), self._terms["players"]
        seed, bots = self._seeds.of_draw(number), self._terms["bot"] is not None
        drawn, bye = seating.draw_round(seed, playing, size, self._earlier, bots=bots)
        expect("commitment", f"{path}.bye", round.get("bye"), bye)
        found = [{"table": table["table"], "seats": table["seats"]} for table in round["tables"]]
        right = [{"table": table, "seats": seats} for table, seats in enumerate(drawn, 1)]
        _expect_each("commitment", f"{path}.tables", found, right)
        self._earlier += drawn
        for index, table in enumerate(round["tables"]):
            games, previous = table["games"], None
            count = f"len({path}.tables[{index}].games)"
            expect("unfinished", count, len(games), self._terms["games_per_round"])
            for nth, id in enumerate(games, 1):
                seed = self._seeds.of_game(number, table["table"], nth)
                previous = self._play_game(id, seed, table["seats"], previous)
        for change in round["changes"]:
            self._change(change, number)

    def _play_game(self, id: str, seed: bytes, seats: Seats, previous: Played | None) -> Played:
        game = next(self._games, None)
        if game is None or game.header.get("game") != id:
            why = Message("The record of game {game} is missing, or out of order.", game=id)
            raise Flaw("unfinished", why)
        expect("commitment", f"game {id}: server_seed", game.server_seed, seed.hex())
        for field, right in self._header(seats, previous).items():
            expect("bad_field", f"game {id}: header.{field}", game.header.get(field), right)
        expect("bad_field", f"game {id}: clock", game.clock, self._terms["clock"])
        if game.rules != self._rules:
            why = Message("Game {game} was not played by the tournament's rules.", game=id)
            raise Flaw("bad_field", why)
        for seat, entry in enumerate(seats):
            if entry is None:
                continue
            score, by = self._scores[entry], game.resigned_by.get(seat)
            if by == "withdrawal" and not score.withdrawn:
                why = Message("Game {game} resigns for an entrant who was not withdrawn.", game=id)
                raise Flaw("bad_field", why)
            self._scores[entry] = score.after(game.result, seat, timed_out=by == "timeout")
        return game

    def _header(self, seats: Seats, previous: Played | None) -> Json:
        winner_leads = self._rules.first_lead == "winner"
        last = previous.result if previous else None
        return {
            "ruleset": self._terms["ruleset"],
            "stake": 0,
            "previous": previous and previous.header["game"],
            "opener": last.winner if last and winner_leads and not last.instant_win else None,
            "seats": [
                {
                    "seat": seat,
                    "player_id": self._holders[entry] if entry else None,
                    "bot": None if entry else self._terms["bot"],
                    "client_seed": self._client_seeds.get(entry or 0, ""),
                }
                for seat, entry in enumerate(seats)
            ],
        }

    def _may_substitute(self, change: EntryChangeJson, round: int) -> bool:
        rounds, fee = self._terms["rounds"], self._terms["entry_fee"]
        if change["player_id"] in self._holders.values():
            return False
        if "fee" not in change:
            # Release 1.1.0 took no fee and gave away any place. Its terms lack `holiday_days`.
            return round < rounds and "holiday_days" not in self._terms
        return (
            change["fee"] == fee
            and self._scores[change["entry"]].withdrawn
            and standings.takes_substitutes(round=round, rounds=rounds, entry_fee=fee)
        )

    def _may_enter_late(self, change: EntryChangeJson, round: int) -> bool:
        return (
            self._terms.get("late_entry", False)
            and standings.in_first_half(round=round, rounds=self._terms["rounds"])
            and change["entry"] == len(self._holders) + 1
            and change["player_id"] not in self._ever_in
            and change.get("fee") == self._terms["entry_fee"]
        )

    def _change(self, change: EntryChangeJson, round: int) -> None:
        entry, player, kind = change["entry"], change["player_id"], change["kind"]
        if kind == "entered":
            allowed = self._may_enter_late(change, round)
        elif entry in self._holders and kind == "substituted":
            allowed = self._may_substitute(change, round)
        else:
            allowed = player == self._holders.get(entry) and "fee" not in change
        if not allowed:
            why = Message("This change could not have been made: {change}.", change=_text(change))
            raise Flaw("bad_field", why)
        self._holders[entry] = player
        self._ever_in.add(player)
        if kind == "entered":
            self._scores[entry] = standings.late_score(self._scores.values())
        else:
            self._scores[entry] = self._scores[entry].after_change(kind)


def expect(code: Code, field: str, found: object, right: object) -> None:
    # As text, for Python alone would take true for 1.
    if _text(found) != _text(right):
        raise mismatch(code, field, found, right)


def _expect_each(code: Code, field: str, found: list[Any], right: list[Any]) -> None:
    for index, pair in enumerate(zip(found, right, strict=False)):
        expect(code, f"{field}[{index}]", *pair)
    expect(code, f"len({field})", len(found), len(right))


def _text(value: object) -> str:
    return json.dumps(value, sort_keys=True)
