"""A practice game that waits: one person against bots, for no stake, with the longest turns.

Its clock is an ordinary one, so its record is checked like any other, and a game that is abandoned
ends by itself and stops counting among its player's unfinished games.
"""

from games.services.sittings import Sitting

LONGEST_TURN_SECONDS = 14 * 24 * 3600


def waits(sitting: Sitting) -> bool:
    game = sitting.game
    if game.turn_seconds < LONGEST_TURN_SECONDS or game.stake or game.tournament:
        return False
    return sum(not seat.bot for seat in sitting.seats) == 1
