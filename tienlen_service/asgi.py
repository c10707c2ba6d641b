"""The web application, for `tienlen web` or any ASGI server."""

import os

from django.core.wsgi import get_wsgi_application
from django.db.backends.signals import connection_created

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_service.settings")
_django = get_wsgi_application()

from tienlen_service.front.app import Front  # noqa: E402
from tienlen_service.plumbing.db.transactions import give_up_soon  # noqa: E402

connection_created.connect(give_up_soon)
application = Front(_django)
