"""The notices about an account."""

from urllib.parse import urlsplit

from accounts.notices.kinds import Channel, News, Subject, kind
from accounts.notices.models import Notice
from accounts.services import links
from tienlen_service.plumbing.http.throttles import Rate
from tienlen_service.plumbing.language import say

Type = Notice.Type
RENAMED = "renamed"

MAILS_TO_ADDRESS = Rate("mails to this address", 5, 3600)


def _not_a_flood(notice: Notice) -> bool:
    """Counted for each kind apart, or confirmations, which anyone can cause, would stop resets."""
    return MAILS_TO_ADDRESS.allows((notice.type, notice.address.lower() or notice.player_id))


@kind(Type.CONFIRM_EMAIL, Subject.ADDRESS, [Channel.MAIL], allowance=_not_a_flood)
def confirm_email(notice: Notice) -> News | None:
    player = notice.player
    if player.email != notice.address or player.email_confirmed:
        return None
    text = say(
        "Open this link within a week to confirm your address:\n{link}\n\nIf you did not "
        "ask for this, ignore it and you will hear no more.",
        link=links.confirmation(player),
    )
    return News(say("Confirm your address"), text)


@kind(Type.EMAIL_CHANGED, Subject.ADDRESS, [Channel.MAIL])
def email_changed(notice: Notice) -> News | None:
    """It has no rate limit, or a thief would use that up before changing the address."""
    change = notice.player.email_changes.filter(id=notice.details["change"]).first()
    if change is None:
        return None
    text = say(
        "The account {name} no longer uses this address. If you did not change it, open this "
        "link within a week. It puts the address back and signs everyone out:\n{link}",
        name=notice.player.username,
        link=links.undoing(change),
    )
    return News(say("Your address was changed"), text)


@kind(Type.RESET_PASSWORD, Subject.ADDRESS, [Channel.MAIL], allowance=_not_a_flood)
def reset_password(notice: Notice) -> News | None:
    player = notice.player
    if player.email != notice.address or not player.email_confirmed:
        return None
    text = say(
        "Open this link within an hour to choose a new password for {name}:\n{link}\n\nIf you "
        "did not ask for this, ignore it and your password stays as it is.",
        name=player.username,
        link=links.reset(player),
    )
    return News(say("Reset your password"), text)


@kind(RENAMED, Subject.ADDRESS, [Channel.MAIL])
def renamed(notice: Notice) -> News:
    text = say(
        "An operator has changed your name to {name}. Sign in with that name from now on.",
        name=notice.player.username,
    )
    return News(say("Your name was changed"), text)


@kind(Type.WEBHOOK_TEST, Subject.WEBHOOK, channels=[], in_feed=False)
def webhook_test(notice: Notice) -> None:
    """Only ever sent to the webhook that it is about, by `webhooks.send_test`."""


@kind(Type.WEBHOOK_SWITCHED_OFF, Subject.WEBHOOK, allowance=_not_a_flood)
def webhook_switched_off(notice: Notice) -> News | None:
    webhook = notice.player.webhooks.filter(id__in=[notice.webhook], active=False).first()
    if webhook is None:
        return None
    # Only the host, as the rest of a URL often holds a secret.
    text = say(
        "The receiver at {host} answered 410, or failed for three days. Once it is mended, "
        "send it a test to switch it on again.",
        host=urlsplit(webhook.url).hostname,
    )
    return News(say("Your webhook was switched off"), text, "/account/programs")
