"""Ending a game: releases the held chips, and pays and rates a game that finished."""

from collections.abc import Mapping

from accounts.ledger import services as ledger
from accounts.models import Player
from accounts.notices.models import Notice
from accounts.ratings import services as ratings
from accounts.services.locks import locked_players
from games.clubs.services import scores
from games.engine.state import Result
from games.models import Game, Seat
from games.services import notices
from games.services.sittings import Sitting
from tienlen_service.plumbing import clock


def finish(sitting: Sitting, result: Result) -> None:
    game = sitting.game
    with locked_players([player.id for player in sitting.sitters]) as locked:
        players = {s.number: locked[s.player_id] for s in sitting.seats if s.player_id}
        for number, player in players.items():
            stand_up(game, sitting.seats[number], player)
        for index, payment in enumerate(result.payments):
            ledger.pay(
                payer=players.get(payment.payer),
                payee=players.get(payment.payee),
                amount=payment.stakes * game.stake,
                game=game.id,
                index=index,
                reason=payment.reason,
            )
        _rate(sitting, result, players)
    for seat in sitting.seats:
        seat.series_stakes += result.stakes_won(seat.number)
    game.finished_at = clock.now()
    if game.club:
        lines = score_lines(sitting, result)
        scores.add(club_id=game.club, source=game.id, at=game.finished_at, lines=lines)
    _close(sitting, Game.Status.FINISHED, Notice.Type.GAME_FINISHED)


def score_lines(sitting: Sitting, result: Result) -> list[scores.Line]:
    """What a game adds to its club's standings. Bots have no place in those."""
    won = {seat: result.stakes_won(seat.number) for seat in sitting.seats if seat.player_id}
    return [
        scores.Line(s.number, s.player_id, s.number == result.winner, n, n * sitting.game.stake)
        for s, n in won.items()
    ]


def cancel(sitting: Sitting) -> None:
    with locked_players([player.id for player in sitting.sitters]) as locked:
        for seat in sitting.seats:
            if seat.sitter:
                stand_up(sitting.game, seat, locked[seat.sitter.id])
    sitting.game.version += 1
    sitting.game.rated, sitting.game.origin = False, ""
    _close(sitting, Game.Status.CANCELLED, Notice.Type.GAME_CANCELLED)
    sitting.save()


def stand_up(game: Game, seat: Seat, player: Player) -> None:
    """The player must be locked."""
    ledger.release(player, amount=game.hold, game=game.id, seating=seat.seated_at_version)
    player.unfinished_games -= 1


def foresee_rating(sitting: Sitting) -> None:
    """Call it when the seats change. Until the deal, a free seat may go to a full account."""
    players = [seat.player for seat in sitting.seats if seat.player]
    named = [player for player in players if not player.guest]
    if sitting.has_bots and len(players) == 1 and players[0].program:
        sitting.game.rated = True
    elif free := sum(seat.is_free for seat in sitting.seats):
        sitting.game.rated = free + len(named) > 1
    else:
        sitting.game.rated = bool(ratings.rivals_among(named))


def _rate(sitting: Sitting, result: Result, players: Mapping[int, Player]) -> None:
    # From the moves, as a seat that resigned may since have been frozen.
    resigned = set(sitting.game.moves.filter(action="resign").values_list("seat", flat=True))
    resigned.update(move.seat for move in sitting.made if move.action == "resign")
    finishes = {
        player: ratings.Finish(
            result.places[seat], seat in resigned, seat in sitting.state.has_played
        )
        for seat, player in players.items()
    }
    ratings.count_places(finishes, public=not sitting.game.private)
    bots = [ratings.BotFinish(s.bot, result.places[s.number]) for s in sitting.seats if s.bot]
    changes = {} if result.instant_win else ratings.rate_game(sitting.game.id, finishes, bots)
    for seat, player in players.items():
        sitting.seats[seat].rating_change = changes.get(player)
    sitting.game.rated = bool(changes)


def _close(sitting: Sitting, status: Game.Status, notice: Notice.Type) -> None:
    sitting.game.status = status
    sitting.game.due_at = None
    for seat in sitting.seats:
        seat.unfinished = False
        seat.save(update_fields=["unfinished", "series_stakes", "rating_change"])
    notices.tell(sitting, notice, sitting.seats)
