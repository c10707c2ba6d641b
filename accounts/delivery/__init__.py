"""Takes notices from the outbox to webhooks and mailboxes."""
