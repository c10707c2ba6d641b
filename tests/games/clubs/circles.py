"""A club with its members, for tests."""

from accounts.models import Player
from games.clubs.models import Member
from tests.harness.clients import seat_players


class Circle:
    def __init__(self, owner, *members, **fields):
        self.owner = owner
        made = owner.post("/clubs", **{"name": "Nhà Nguyễn"} | fields)
        self.id, self.code, self.path = made["id"], made["invite_code"], f"/clubs/{made['id']}"
        for member in members:
            assert self.join(member).status_code == 200

    def join(self, player):
        return player.call("POST", f"{self.path}/join", {"invite_code": self.code})

    def appoint(self, player, role, by=None):
        path = f"{self.path}/members/{player.username}"
        return (by or self.owner).call("PATCH", path, {"role": role})

    def remove(self, player, by=None):
        return (by or self.owner).call("DELETE", f"{self.path}/members/{player.username}")

    def roles(self):
        members = Member.objects.filter(club=self.id).order_by("id")
        return dict(members.values_list("player__username", "role"))

    def play(self, winner, loser, **terms):
        """A game that the loser resigns."""
        game = seat_players([winner, loser], club=self.id, **terms)
        return loser.move(game, action="resign")

    def pad_to(self, size):
        more = size - Member.objects.filter(club=self.id).count()
        players = [Player() for _ in range(more)]
        for number, player in enumerate(players):
            player.rename(f"cousin{number}")
        Player.objects.bulk_create(players)
        Member.objects.bulk_create(Member(club_id=self.id, player=player) for player in players)
