"""The apps that I have registered."""

from uuid import UUID

from accounts.oauth.schemas import App, NewApp
from accounts.oauth.services import registry
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class Apps(Endpoint):
    @operation("list_apps", scope="account", query=PageQuery, answer=Page[App])
    def get(self) -> Page[App]:
        """List the apps that I have registered, newest first."""
        mine = registry.owned_by(self.player)
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(App.of))

    @operation(
        "register_app",
        scope="account",
        body=NewApp,
        answer=App,
        status=201,
        refusals=[registry.TOO_MANY_APPS, "not_found"],
        example={"name": "Card table", "redirect_uris": ["https://example.org/signed-in"]},
    )
    def post(self) -> App:
        """Register an app, which players can then let in by OAuth 2.

        It is a public client, with no secret. `/.well-known/oauth-authorization-server` lists
        the endpoints.
        """
        return App.of(registry.register(by=self.credential, **self.body))

    def replay(self, made: UUID) -> App:
        app = registry.owned_by(self.player).filter(id=made).first()
        if app is None:
            raise not_found()
        return App.of(app)


class OneApp(Endpoint):
    @operation("delete_app", scope="account", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Delete an app, by its `client_id`. This revokes every token that it was given."""
        registry.delete(owner=self.player, app_id=id)
