"""The web application, for `tienlen web` or any ASGI server."""

import os

from django.core.signals import request_finished
from django.core.wsgi import get_wsgi_application
from django.db import close_old_connections
from django.db.backends.signals import connection_created

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_service.settings")
_django = get_wsgi_application()

from tienlen_service.front.app import Front  # noqa: E402
from tienlen_service.plumbing.db.transactions import set_timeouts  # noqa: E402

connection_created.connect(set_timeouts)
# Connections are kept, and each of the front's threads checks its own before it works.
request_finished.disconnect(close_old_connections)
application = Front(_django)
