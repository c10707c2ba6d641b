"""How late a player's notices are while other accounts' webhooks hang."""

import re
import time
from statistics import median

from benchmarks.measures import settle
from tests.accounts.notices.mailboxes import Mailbox, smtp_server
from tests.accounts.notices.push_service import PushService
from tests.harness.clients import PASSWORD, Client
from tests.harness.processes import eventually
from tests.harness.services import Service, cluster
from tests.receiver import Receiver, receiving

GAMES = 30
SAMPLES = 10


def flood(service: Service, hanging: Receiver) -> None:
    guest = service.guest()
    for _ in range(5):
        guest.post("/me/webhooks", url=hanging.url)
    for _ in range(GAMES):
        guest.move(guest.post("/games", players=2, bots=["easy"]), action="resign")


def sign_up(service: Service, mailbox: Mailbox) -> Client:
    me = service.anonymous().sign_up(username="lan", password=PASSWORD, email="lan@example.org")
    (token,) = re.findall(r"token=(\S+)", eventually(lambda: mailbox).pop().get_content())
    me.post("/email-confirmations", token=token)
    return me


def lateness(service: Service, me: Client, inboxes: list[list[object]]) -> float:
    """From an invitation until it has arrived in every way."""
    host, began = service.guest(), time.monotonic()
    host.post("/games", invite=[me.username], clock={"turn_seconds": 86400})
    eventually(lambda: all(inboxes), seconds=300)
    for inbox in inboxes:
        inbox.clear()
    return time.monotonic() - began


def summary(seconds: list[float]) -> str:
    return f"median {median(seconds):.2f} s, worst {max(seconds):.2f} s"


def main() -> None:
    with (
        smtp_server() as mailbox,
        receiving() as mine,
        receiving(kind=PushService) as pushes,
        cluster(
            EMAIL_URL=f"smtp://127.0.0.1:{mailbox.port}", TIENLEN_WEBHOOK_ALLOW="127.0.0.1/32"
        ) as service,
        receiving() as hanging,
    ):
        hanging.may_answer.clear()
        me = sign_up(service, mailbox)
        me.post("/me/webhooks", url=mine.url)
        device = pushes.new_device(me.get("/push-key")["key"])
        me.post("/me/push", **device.subscription)
        inboxes = [mailbox, mine.requests, device.messages]
        settle(service)
        quiet = [lateness(service, me, inboxes) for _ in range(SAMPLES)]
        print(f"  by webhook, push and mail, undisturbed: {summary(quiet)}")
        late = []
        for _ in range(SAMPLES):
            flood(service, hanging)
            late.append(lateness(service, me, inboxes))
        print(f"  straight after each of {SAMPLES} floods: {summary(late)}")
        print(f"  {len(hanging.requests)} requests reached the receiver that hangs")
