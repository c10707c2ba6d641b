"""The dump by which a service moves to another database."""

from django.apps import apps
from django.core.management import call_command

from games.services import audit
from tests.harness.clients import seat_players
from tests.helpers import at
from tests.in_process import drop_triggers


def our_rows():
    return {
        model._meta.label: list(model.objects.order_by("pk").values_list("pk", flat=True))
        for model in apps.get_models()
        if model.__module__.startswith(("accounts.", "games."))
    }


def test_accounts_and_games_take_every_subject_with_them(lan, minh, hoa, tmp_path):
    game = seat_players([lan, minh], stake=3)
    lan.post(at(game, "/messages"), text="Chào!")
    lan.ok("PUT", "/me/blocks/hoa")
    record = lan.get(at(lan.move(game, action="resign"), "/record"))
    before, dump = our_rows(), tmp_path / "dump.jsonl"
    assert all(before[label] for label in ("log.Entry", "talk.Message", "moderation.Block"))

    call_command("dumpdata", "accounts", "games", format="jsonl", output=dump)
    drop_triggers()
    call_command("flush", interactive=False)
    call_command("loaddata", dump)
    assert (our_rows(), list(audit.faults())) == (before, [])
    assert lan.get(at(game, "/record")) == record
