from io import StringIO

import pytest
from django.core.management import call_command


@pytest.fixture
def run(new_client):
    """Runs a command, and gives what it prints."""

    def command(*arguments):
        call_command(*arguments, stdout=(out := StringIO()))
        return out.getvalue()

    return command
