"""Declaring an operation, and what its requests and answers go through."""
