"""Takes notices from the outbox to webhooks, browsers and mailboxes."""
