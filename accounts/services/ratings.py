"""Ratings, by openskill's Plackett-Luce model."""

from collections.abc import Mapping

from openskill.models import PlackettLuce

from accounts.models import Player

_MODEL = PlackettLuce()


def record_game(places: Mapping[Player, int], *, rated: bool) -> None:
    """Count each locked player's place, and rate the full accounts against each other."""
    for player, place in places.items():
        player.places[place - 1] += 1
        player.save(update_fields=["places"])
    players = [player for player in places if not player.guest]
    if not rated or len(players) < 2:
        return
    teams = [[_MODEL.rating(mu=player.mu, sigma=player.sigma)] for player in players]
    after = _MODEL.rate(teams, ranks=[places[player] for player in players])
    for player, (skill,) in zip(players, after, strict=True):
        player.mu, player.sigma = skill.mu, skill.sigma
        # A cautious estimate, mu - 3 sigma, scaled so that a newcomer has 1000.
        player.rating = round(1000 + 40 * skill.ordinal())
        player.rated_games += 1
        player.save(update_fields=["mu", "sigma", "rating", "rated_games"])
