"""Playing one game."""

from tienlen_client import ApiError, Client, errors
from tienlen_client.terminal.cards import shown, typed_cards
from tienlen_client.terminal.screen import ask, name_of, show
from tienlen_client.types import Game, Move, NewMove, Result

_VERBS = {"play": "plays ", "pass": "passes", "resign": "resigns", "peek": "peeks"}
_HELP = "Type cards (9s 9h, or 9 9), p to pass, ? for your legal plays, resign, or b to go back."
_MOST_LISTED = 30


def is_my_turn(game: Game) -> bool:
    return game["you"] is not None and game["turn"] == game["you"]["seat"]


class Table:
    def __init__(self, client: Client, game: Game) -> None:
        self._client, self._game = client, game
        self._names = [name_of(seat) for seat in game["seats"]]

    def play(self) -> None:
        """Until the game ends, the player goes back, or someone else has hours to move in."""
        show(_HELP)
        recent = max(0, self._game["move_count"] - len(self._names))
        for name, data in self._client.stream_game(self._game["id"], after_move=recent):
            if name == "move":
                self._show_move(data)
            elif name == "game" and data["version"] >= self._game["version"]:
                self._game, self._names = data, [name_of(seat) for seat in data["seats"]]
                if not self._go_on():
                    return

    def _go_on(self) -> bool:
        game, turn = self._game, self._game["turn"]
        if game["result"]:
            self._show_result(game["result"])
            return False
        if game["status"] == "cancelled":
            show("This table was cancelled.")
            return False
        if is_my_turn(game):
            return self._take_turn()
        if turn is not None and game["seats"][turn]["bot"]:
            return True
        show(f"Waiting for {'the other players' if turn is None else self._names[turn]}.")
        return game["clock"]["turn_seconds"] < 3600

    def _take_turn(self) -> bool:
        """False if the player goes back."""
        game, you = self._game, self._game["you"]
        assert you is not None
        counts = (f"{name_of(seat)}: {seat['cards_left']}" for seat in game["seats"])
        show("\nCards left  ", ", ".join(counts))
        show(
            "To beat     ", shown(game["table"]["cards"]) if game["table"] else "nothing: you lead"
        )
        show("Your hand   ", shown(you["hand"]))
        while (typed := ask("Your move")) not in ("b", "back"):
            try:
                if typed in ("", "?", "help"):
                    for play in you["legal_plays"][:_MOST_LISTED]:
                        show("  ", shown(play))
                    show(_HELP if you["legal_plays"] else "You can only pass: type p.")
                    continue
                move = _move(typed, you["hand"]) | {"version": game["version"]}
                self._game = self._client.make_move(game["id"], **move)
                return True
            except errors.StaleVersion:
                show("The game has moved on.")
                return True
            except (ApiError, ValueError) as error:
                show(str(error))
        return False

    def _show_move(self, move: Move) -> None:
        verb = _VERBS.get(move["action"], move["action"])
        show(f"{self._names[move['seat']]} {verb}", shown(move["cards"]))

    def _show_result(self, result: Result) -> None:
        show("\nThe game is over.")
        for place, name in sorted(zip(result["places"], self._names, strict=True)):
            show(f"{place}. {name}")
        for each in result["payments"] if self._game["stake"] else ():
            payer, payee = self._names[each["from"]], self._names[each["to"]]
            show(f"{payer} pays {payee} {each['amount']:,} ({each['reason'].replace('_', ' ')})")


def _move(typed: str, hand: list[str]) -> NewMove:
    if typed in ("p", "pass"):
        return {"action": "pass"}
    if typed == "resign":
        return {"action": "resign"}
    return {"action": "play", "cards": typed_cards(typed, hand)}
