"""Web Push: the service's key, and my browsers' subscriptions."""

from uuid import UUID

from accounts.notices.delivery.push import public_key
from accounts.notices.schemas.push import NewSubscription, PushKey, Screen, Subscription
from accounts.notices.services import push
from accounts.views.base import Endpoint
from tienlen_service.plumbing.http.answers import Page
from tienlen_service.plumbing.http.operations import operation
from tienlen_service.plumbing.http.paging import NEWEST_FIRST, PageQuery, each, page
from tienlen_service.plumbing.problems import not_found


class ServicePushKey(Endpoint):
    @operation("get_push_key", scope=None, answer=PushKey)
    def get(self) -> PushKey:
        """Read the key that a browser subscribes with."""
        return PushKey(public_key())


class Subscriptions(Endpoint):
    @operation("list_subscriptions", scope="play", query=PageQuery, answer=Page[Subscription])
    def get(self) -> Page[Subscription]:
        """List the browsers that my notices are pushed to, newest first.

        A `play` token has only those that it subscribed.
        """
        mine = self.credential.subscriptions
        return page(self.request, self.query, [mine], NEWEST_FIRST, each(Subscription.of))

    @operation(
        "create_subscription",
        scope="play",
        body=NewSubscription,
        answer=Subscription,
        status=201,
        refusals=["not_found"],
    )
    def post(self) -> Subscription:
        """Have my notices pushed to a browser.

        The body is its `PushSubscription`, as JSON. It replaces any with the same endpoint, and
        an eleventh replaces my oldest. It ends with the session or token that makes it.
        """
        endpoint, keys = self.body["endpoint"], self.body["keys"]
        return Subscription.of(push.subscribe(by=self.credential, endpoint=endpoint, **keys))

    def replay(self, made: UUID) -> Subscription:
        subscription = self.credential.subscriptions.filter(id=made).first()
        if subscription is None:
            raise not_found()
        return Subscription.of(subscription)


class OneSubscription(Endpoint):
    @operation(
        "note_screen",
        scope="play",
        body=Screen,
        status=204,
        refusals=["not_found"],
        example={"on_screen": "/"},
    )
    def patch(self, id: UUID) -> None:
        """Say which page a browser is showing.

        For 30 seconds, it is pushed nothing about that page.
        """
        path = self.body["on_screen"]
        if not push.note_screen(by=self.credential, subscription_id=id, path=path):
            raise not_found()

    @operation("delete_subscription", scope="play", status=204, refusals=["not_found"])
    def delete(self, id: UUID) -> None:
        """Stop pushing to a browser."""
        if not push.forget(by=self.credential, subscription_id=id):
            raise not_found()
