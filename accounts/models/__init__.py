from accounts.models.access import IdempotencyKey, Token, TokenHold
from accounts.models.history import Claim, EmailChange
from accounts.models.players import Player

__all__ = ["Claim", "EmailChange", "IdempotencyKey", "Player", "Token", "TokenHold"]
