"""`tienlen`, with a bots' worker that counts as idle after seconds instead of minutes."""

import sys

from tienlen_service.cli import parts
from tienlen_service.cli.main import main

if __name__ == "__main__":
    parts.IDLE_SECONDS = 30
    sys.exit(main())
