"""My friends, and the search for players."""

from accounts import models
from accounts.friends import search, services
from accounts.friends.schemas import Friend, FriendsQuery, SearchQuery, friend_of
from accounts.ratings.schemas import Profile, profile_of
from accounts.views.base import Endpoint, player_named
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import each, page


class Players(Endpoint):
    @operation("search_players", scope=None, query=SearchQuery, answer=Page[Profile])
    def get(self) -> Page[Profile]:
        """Find listed players and my friends by the start of their name."""
        found = search.sources(self.query["q"], self.viewer)
        return page(self.request, self.query, found, search.ORDER, each(profile_of))


class Friends(Endpoint):
    @operation("list_friends", scope="read", query=FriendsQuery, answer=Page[Friend])
    def get(self) -> Page[Friend]:
        """List my friends, and the requests that wait for an answer, newest first."""
        query, sides = self.query, services.seen_by(self.player)
        if "status" in query:
            sides = sides.filter(status=query["status"])
        if "online" in query:
            sides = sides.filter(**{"status": services.Status.FRIEND, "online": query["online"]})
        if "player" in query:
            sides = sides.filter(other__in=models.Player.objects.identified_by(query["player"]))
        return page(self.request, query, [sides], ["-since", "-id"], each(friend_of))


class OneFriend(Endpoint):
    @operation(
        "add_friend",
        scope="play",
        answer=Friend,
        refusals=["not_found", services.TOO_MANY_FRIENDS],
    )
    def put(self, username: str) -> Friend:
        """Ask a player to be my friend, or accept their request."""
        other = player_named(username)
        return friend_of(services.befriend(player_id=self.player.id, other_id=other.id))

    @operation("remove_friend", scope="play", status=204, refusals=["not_found"])
    def delete(self, username: str) -> None:
        """Decline or withdraw a request, or end a friendship. The other is not told."""
        services.end(player_id=self.player.id, other_id=player_named(username).id)
