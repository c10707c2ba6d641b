"""Transactions, triggers, and the tasks that are published after a commit."""
