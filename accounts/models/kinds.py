"""A released migration imports these two from here."""

from accounts.notices.kinds import choices, webhook_types

__all__ = ["choices", "webhook_types"]
