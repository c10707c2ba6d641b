"""What the account routes answer: each shape, and the function that builds it."""

from typing import Any

from django.conf import settings
from rest_framework import serializers as s

from accounts import models
from accounts.models.access import SCOPES
from tienlen_service.plumbing.clock import rfc3339
from tienlen_service.plumbing.fields import Output


class Player(Output):
    id = s.UUIDField()
    username = s.CharField(allow_null=True, help_text="Null once the account is deleted.")


def player_json(player: models.Player) -> dict[str, Any]:
    return {"id": player.id, "username": player.username}


class NewAccount(Player):
    token = s.CharField(allow_null=True, help_text="Shown once. Null with `session`.")


class Me(Player):
    email = s.CharField(allow_null=True)
    email_confirmed = s.BooleanField()
    notify_by_email = s.BooleanField()
    language = s.ChoiceField([code for code, _ in settings.LANGUAGES])
    guest = s.BooleanField()
    balance = s.IntegerField(help_text="Chips that are free to spend.")
    held = s.IntegerField(help_text="Chips set aside at tables.")
    rating = s.IntegerField()
    next_commitment = s.CharField(help_text="The commitment of the next table that I open.")


def me_json(player: models.Player) -> dict[str, Any]:
    return {name: getattr(player, name) for name in Me._declared_fields} | {
        "email": player.email or None
    }


class Profile(Player):
    guest = s.BooleanField()
    rating = s.IntegerField()
    games = s.IntegerField(help_text="Finished games.")
    rated_games = s.IntegerField()
    places = s.ListField(child=s.IntegerField(), help_text="Times in first to fourth place.")


def profile_json(player: models.Player) -> dict[str, Any]:
    return player_json(player) | {
        "guest": player.guest,
        "rating": player.rating,
        "games": sum(player.places),
        "rated_games": player.rated_games,
        "places": player.places,
    }


class Token(Output):
    id = s.UUIDField()
    name = s.CharField(allow_blank=True)
    scope = s.ChoiceField(SCOPES)
    created_at = s.DateTimeField()


class IssuedToken(Token):
    token = s.CharField(allow_null=True, help_text="Shown once: null in a replayed answer.")


def token_json(token: models.Token) -> dict[str, Any]:
    created_at = rfc3339(token.created_at)
    return {"id": token.id, "name": token.name, "scope": token.scope, "created_at": created_at}


class LedgerEntry(Output):
    id = s.IntegerField()
    at = s.DateTimeField()
    kind = s.ChoiceField(models.Transfer.Kind.values)
    amount = s.IntegerField(help_text="The signed change of my free chips.")
    balance = s.IntegerField()
    held = s.IntegerField()
    game = s.UUIDField(allow_null=True)
    payment = s.IntegerField(allow_null=True, help_text="Its index in `result.payments`.")
    counterparty = Player(allow_null=True, help_text="Null for the house.")
    reason = s.CharField(allow_blank=True)


class Webhook(Output):
    id = s.UUIDField()
    url = s.CharField()
    active = s.BooleanField(help_text="False after a 410, or three days of failure.")
    created_at = s.DateTimeField()


class CreatedWebhook(Webhook):
    secret = s.CharField(allow_null=True, help_text="Shown once: null in a replayed answer.")


def webhook_json(hook: models.Webhook) -> dict[str, Any]:
    created_at = rfc3339(hook.created_at)
    return {"id": hook.id, "url": hook.url, "active": hook.active, "created_at": created_at}


class Delivery(Output):
    id = s.UUIDField(help_text="The notice's id, which is sent as `webhook-id`.")
    type = s.CharField()
    game = s.UUIDField()
    at = s.DateTimeField()
    status = s.ChoiceField(models.Delivery.Status.values)
    attempts = s.IntegerField()
    response_status = s.IntegerField(allow_null=True)
    error = s.CharField(allow_null=True)
    next_attempt_at = s.DateTimeField(allow_null=True)


def delivery_json(delivery: models.Delivery) -> dict[str, Any]:
    notice = delivery.notice
    return {
        "id": notice.id,
        "type": notice.type,
        "game": notice.game,
        "at": rfc3339(notice.at),
        "status": delivery.status,
        "attempts": delivery.attempts,
        "response_status": delivery.response_status,
        "error": delivery.error or None,
        "next_attempt_at": rfc3339(delivery.next_attempt_at),
    }
