"""The web application, for `tienlen web` or any ASGI server."""

import os

from django.core.wsgi import get_wsgi_application

os.environ.setdefault("DJANGO_SETTINGS_MODULE", "tienlen_service.settings")
_django = get_wsgi_application()

from tienlen_service.front.app import Front  # noqa: E402

application = Front(_django)
