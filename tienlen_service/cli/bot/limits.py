"""Which games the program takes on."""

from dataclasses import dataclass

from tienlen_client.types import Game

PROGRAMS = "programs"


@dataclass(frozen=True)
class Limits:
    """The command's flags of these names."""

    games: int
    max_stake: int
    min_turn: int
    max_turn: int
    rulesets: list[str] | None
    hosts: list[str] | None
    seek: str | None
    players: int
    stop_after: int | None

    def objection_to(self, game: Game) -> str | None:
        """Why its terms are outside the limits, if they are."""
        if game["stake"] > self.max_stake:
            return f"the stake is over {self.max_stake}"
        if not self.min_turn <= game["clock"]["turn_seconds"] <= self.max_turn:
            return f"a turn is not {self.min_turn} to {self.max_turn} seconds"
        if self.rulesets and game["ruleset"] not in self.rulesets:
            return f"the rule set is {game['ruleset']}"
        return None
