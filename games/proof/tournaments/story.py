"""Describes a verified tournament in words, for `tienlen verify`."""

from collections.abc import Iterator, Sequence

from games.proof.notes import Key
from games.proof.reports import tell_key
from games.proof.tournaments.records import RenewalJson
from games.proof.tournaments.verify import Verified

_DID = {
    "left": "left",
    "removed": "was removed from",
    "substituted": "took over",
    "entered": "came in late as",
}


def tell_tournament(verified: Verified, trusted: Sequence[Key]) -> Iterator[str]:
    record = verified.summary
    terms, rounds = record["terms"], record["rounds"]

    def name(id: str) -> str:
        return record["names"].get(id) or id

    games = sum(len(table["games"]) for round in rounds for table in round["tables"])
    yield f"Tournament {record['id']}: {record['name']}"
    yield f"  Entrants: {len(record['standings'])}. Rounds: {len(rounds)}. Games: {games:,}."
    yield f"  Entry fee: {terms['entry_fee']:,}. Prizes, in per cent: {terms['prizes']}."
    yield f"  Commitment: {record['commitment']}"
    for renewal in record.get("renewals", ()):
        yield f"The seed was renewed, from {_place_of(renewal, terms['games_per_round'])}."
        yield f"  Commitment: {renewal['commitment']}"
    for round in rounds:
        if "bye" in round:
            yield f"In round {round['round']}, entry {round['bye']} had the bye."
        for change in round["changes"]:
            who, did = name(change["player_id"]), _DID[change["kind"]]
            paid = f", and paid {change['fee']:,}" if change.get("fee") else ""
            yield f"After round {round['round']}, {who} {did} entry {change['entry']}{paid}."
    for row in record["standings"]:
        yield (
            f"{row['rank']:>3}. {name(row['player_id'])} (entry {row['entry']}): "
            f"stakes {row['stakes']:+,}, games {row['games']}, wins {row['wins']}, "
            f"prize {row['prize']:,}{', withdrawn' * row['withdrawn']}"
        )
    yield "Signed"
    yield from tell_key(verified.key, trusted)
    yield from verified.confirmed


def _place_of(renewal: RenewalJson, games_per_round: int) -> str:
    round, games = renewal["round"], renewal["from_games"]
    if not games:
        return f"the draw of round {round}"
    undealt = [f"game {n} at table {t}" for t, n in enumerate(games, 1) if n <= games_per_round]
    return f"round {round}: {', '.join(undealt)}" if undealt else f"the end of round {round}"
