from accounts.models.access import IdempotencyKey, Token
from accounts.models.history import Claim, EmailChange, Meeting
from accounts.models.notices import Delivery, Notice, Subscription, Webhook
from accounts.models.players import Player
from accounts.models.transfers import Transfer

__all__ = [
    "Claim",
    "Delivery",
    "EmailChange",
    "IdempotencyKey",
    "Meeting",
    "Notice",
    "Player",
    "Subscription",
    "Token",
    "Transfer",
    "Webhook",
]
