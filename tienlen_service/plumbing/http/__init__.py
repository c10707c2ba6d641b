"""The API's HTTP layer: declaring operations, validating input, encoding answers, middleware."""
