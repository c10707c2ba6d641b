"""Settings, all from the environment. docs/operations.md lists them."""

import ipaddress
import os
import re
from typing import Any
from urllib.parse import urlsplit

import environ
from django.core.exceptions import ImproperlyConfigured
from django.utils.translation import get_language_info

from tienlen_service import data_folder
from tienlen_service.plumbing import messages


def _text(name: str, default: str = "") -> str:
    # Not env.str, which would read a value that starts with "$" as another variable's name.
    return os.environ.get(name, "").strip() or default


def _list(name: str) -> list[str]:
    return _text(name).replace(",", " ").split()


def _url(name: str, *schemes: str) -> str:
    url = _text(name)
    if url and url.partition("://")[0] not in schemes:
        raise ImproperlyConfigured(f"{name} must start with one of: {'://, '.join(schemes)}://.")
    return url


def _mail_server(name: str) -> dict[str, Any]:
    url = _url(name, *environ.Env.EMAIL_SCHEMES) or "consolemail://"
    try:
        port = urlsplit(url).port
    except ValueError:
        raise ImproperlyConfigured(f"{name} must look like smtps://user:password@host.") from None
    # To django-environ, smtps means STARTTLS. It still does on the ports that are meant for that.
    if port not in (25, 587, 2525, 2587):
        url = re.sub("^smtps:", "smtp+ssl:", url)
    return dict(environ.Env.email_url_config(url))


def _networks(name: str) -> list[ipaddress.IPv4Network | ipaddress.IPv6Network]:
    try:
        return [ipaddress.ip_network(cidr, strict=False) for cidr in _list(name)]
    except ValueError as error:
        raise ImproperlyConfigured(f"{name} must list CIDRs like 10.0.0.0/8: {error}") from None


def _seconds(name: str, default: str, most: int) -> float:
    try:
        if 0 <= (seconds := float(_text(name, default))) <= most:
            return seconds
    except ValueError:
        pass
    raise ImproperlyConfigured(f"{name} must be a number of seconds from 0 to {most}.")


# The service

TIENLEN_DATA = data_folder.location()
TIENLEN_PUBLIC_URL = _text("TIENLEN_PUBLIC_URL").rstrip("/")
TIENLEN_BOT_DELAY = _seconds("TIENLEN_BOT_DELAY", "0.7", 60)
TIENLEN_THROTTLE = _text("TIENLEN_THROTTLE").lower() not in ("off", "false", "0")
TIENLEN_WEBHOOK_ALLOW = _networks("TIENLEN_WEBHOOK_ALLOW")
TIENLEN_TRUSTED_PROXIES = _networks("TIENLEN_TRUSTED_PROXIES")
TIENLEN_SIGNING_KEY = _text("TIENLEN_SIGNING_KEY")
TIENLEN_METRICS_TOKEN = _text("TIENLEN_METRICS_TOKEN")
REDIS_URL = _url("REDIS_URL", "redis", "rediss")

_public = urlsplit(TIENLEN_PUBLIC_URL or "http://localhost")
if _public.scheme not in ("http", "https") or not _public.hostname or _public.path:
    raise ImproperlyConfigured("TIENLEN_PUBLIC_URL must look like https://tienlen.example.org.")
_public_host = f"[{_public.hostname}]" if ":" in _public.hostname else _public.hostname
_https = _public.scheme == "https"

# The database

if _database_url := _url("DATABASE_URL", "postgres", "postgresql", "sqlite"):
    _database: dict[str, Any] = environ.Env.db_url_config(_database_url)
else:
    _database = {"ENGINE": "django.db.backends.sqlite3", "NAME": TIENLEN_DATA / "tienlen.sqlite3"}
if _database.get("ENGINE") == "django.db.backends.sqlite3":
    _options: dict[str, Any] = {
        "transaction_mode": "IMMEDIATE",
        "timeout": 20,
        "init_command": "PRAGMA journal_mode=WAL; PRAGMA synchronous=FULL",
    }
else:
    _options = {
        "connect_timeout": 2,
        "tcp_user_timeout": 10_000,
        "keepalives_idle": 30,
        "server_side_binding": True,
    }
# Each process has a few long-lived threads, and each of them keeps one connection.
DATABASES = {
    "default": {
        "CONN_MAX_AGE": None,
        **_database,
        "OPTIONS": _options | _database.get("OPTIONS", {}),
    }
}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

# Security

DEBUG = False
# Processes that share PostgreSQL must share a key too, so none is made up for them.
SECRET_KEY = _text("SECRET_KEY") or ("" if _database_url else data_folder.stored_key())
ALLOWED_HOSTS = [*(_list("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]), _public_host]
CSRF_TRUSTED_ORIGINS = [TIENLEN_PUBLIC_URL] if TIENLEN_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = _public.netloc
SECURE_REDIRECT_EXEMPT = ["^readyz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
SECURE_HSTS_INCLUDE_SUBDOMAINS = SECURE_HSTS_PRELOAD = _https
SESSION_ENGINE = "accounts.sessions"
# A guest's session is the only way back to the account.
SESSION_COOKIE_AGE = 365 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 1 << 20

_origins = _list("TIENLEN_CORS_ORIGINS")
if not all(re.fullmatch(r"\*|\w+://[^/]+/?", origin) for origin in _origins):
    raise ImproperlyConfigured("TIENLEN_CORS_ORIGINS must be *, or like https://example.org.")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin.rstrip("/") for origin in _origins if origin != "*"]
CORS_URLS_REGEX = "^/api/"
CORS_ALLOW_HEADERS = ["authorization", "content-type", "idempotency-key", "last-event-id"]
CORS_EXPOSE_HEADERS = ["idempotent-replayed", "retry-after", "x-request-id"]

AUTH_USER_MODEL = "accounts.Player"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": "django.contrib.auth.password_validation.MinimumLengthValidator"},
    {"NAME": "django.contrib.auth.password_validation.CommonPasswordValidator"},
]
PASSWORD_RESET_TIMEOUT = 3600

# Django

INSTALLED_APPS = [
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.sessions",
    "django.contrib.messages",
    "django.contrib.staticfiles",
    "corsheaders",
    "drf_spectacular",
    "drf_spectacular_sidecar",
    "accounts",
    "accounts.moderation",
    "games",
    "games.holidays",
    "games.log",
    "games.review",
    "games.talk",
    "games.tournaments",
]
MIDDLEWARE = [
    "tienlen_service.plumbing.http.middleware.Envelope",
    "django.middleware.security.SecurityMiddleware",
    "tienlen_service.plumbing.http.middleware.Shortcut",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
]
ROOT_URLCONF = "tienlen_service.urls"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ]
        },
    }
]
STATIC_URL = "/static/"
# Served straight from the packages, so there is no collectstatic step.
WHITENOISE_USE_FINDERS = True
WHITENOISE_MAX_AGE = 0
LANGUAGE_CODE = "en"
LANGUAGES = [(code, get_language_info(code)["name_local"]) for code in messages.languages()]
LOCALE_PATHS = [messages.CATALOGUES]
TIME_ZONE = "UTC"

vars().update(_mail_server("EMAIL_URL"))
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = _text("TIENLEN_EMAIL_FROM", f"Tiến Lên <tienlen@{_public_host}>")

_level = _text("TIENLEN_LOG_LEVEL", "INFO").upper()
if _level not in ("DEBUG", "INFO", "WARNING", "ERROR"):
    raise ImproperlyConfigured("TIENLEN_LOG_LEVEL must be DEBUG, INFO, WARNING or ERROR.")
LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "tienlen_service.plumbing.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    # Libraries stay at WARNING: httpx, for one, logs a webhook's whole URL at INFO.
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        **{name: {"level": _level} for name in ("tienlen", "tienlen_service", "games", "accounts")},
        "django": {"handlers": [], "level": "ERROR"},
    },
}

# The API

REST_FRAMEWORK = {
    "DEFAULT_AUTHENTICATION_CLASSES": [],
    "DEFAULT_PERMISSION_CLASSES": ["rest_framework.permissions.IsAuthenticated"],
    "DEFAULT_PARSER_CLASSES": ["rest_framework.parsers.JSONParser"],
    "DEFAULT_RENDERER_CLASSES": ["rest_framework.renderers.JSONRenderer"],
    "DEFAULT_SCHEMA_CLASS": "tienlen_service.plumbing.http.schema.Schema",
    "DEFAULT_METADATA_CLASS": None,
    "EXCEPTION_HANDLER": "tienlen_service.plumbing.problems.answer_exception",
    "NON_FIELD_ERRORS_KEY": "body",
}
SPECTACULAR_SETTINGS = {
    "TITLE": "Tiến Lên",
    "VERSION": "1",
    "OAS_VERSION": "3.1.0",
    "DESCRIPTION": "Play Tiến Lên (Thirteen) from any client. Version 1 only ever grows, so "
    "ignore fields, events and values that you do not know.",
    "SERVE_INCLUDE_SCHEMA": False,
    "SCHEMA_PATH_PREFIX": "/api/v1",
    "SWAGGER_UI_DIST": "SIDECAR",
    "SWAGGER_UI_FAVICON_HREF": "SIDECAR",
    "SWAGGER_UI_SETTINGS": {"deepLinking": True, "validatorUrl": None},
    "COMPONENT_SPLIT_PATCH": False,
    "ENUM_GENERATE_CHOICE_DESCRIPTION": False,
    "POSTPROCESSING_HOOKS": ["tienlen_service.openapi.finish"],
}

# Celery

CELERY_BROKER_URL = REDIS_URL or "filesystem://localhost"
if not REDIS_URL:
    CELERY_BROKER_TRANSPORT = "tienlen_service.plumbing.db.folder_broker:Transport"
    CELERY_BROKER_TRANSPORT_OPTIONS: dict[str, Any] = {
        "data_folder_in": str(TIENLEN_DATA / "broker"),
        "control_folder": str(TIENLEN_DATA / "broker-control"),
        "polling_interval": 0.03,
    }
if REDIS_URL.startswith("rediss:"):
    # Left to itself, kombu checks no certificate. Options in the URL win over this.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": "required"}
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# A backlog must stay in the broker, where the sweep can see it.
CELERY_WORKER_PREFETCH_MULTIPLIER = 2
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
