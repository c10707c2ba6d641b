"""`tienlen` with one safeguard removed: `sabotaged.py SAFEGUARD COMMAND...`."""

import sys
from unittest.mock import patch

import django

from tienlen_service.cli.main import main

if __name__ == "__main__":
    removed = sys.argv.pop(1)
    django.setup()
    stand_ins = {
        "sweep": patch("games.services.sweep.lease", return_value=[]),
        "idempotency": patch("accounts.services.idempotency.once", lambda work, **_: work()),
        "outages": patch("games.services.outages.gaps", return_value=[]),
    }
    with stand_ins[removed]:
        sys.exit(main())
