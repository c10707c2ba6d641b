"""Settings, all from the environment. docs/operations.md lists them."""

from typing import Any
from urllib.parse import urlsplit

from django.utils.translation import get_language_info

from tienlen_service import data_folder
from tienlen_service import environment as env
from tienlen_service.plumbing import messages

# The service

TIENLEN_DATA = data_folder.location()
TIENLEN_PUBLIC_URL = env.public_url("TIENLEN_PUBLIC_URL")
TIENLEN_BOT_DELAY = env.seconds("TIENLEN_BOT_DELAY", "0.7", 60)
TIENLEN_THROTTLE = env.is_on("TIENLEN_THROTTLE")
TIENLEN_INVITE_ONLY = env.choice("TIENLEN_SIGNUP", "open", "invite") == "invite"
TIENLEN_WEBHOOK_ALLOW = env.networks("TIENLEN_WEBHOOK_ALLOW")
TIENLEN_TRUSTED_PROXIES = env.networks("TIENLEN_TRUSTED_PROXIES")
TIENLEN_SIGNING_KEY = env.text("TIENLEN_SIGNING_KEY")
TIENLEN_METRICS_TOKEN = env.text("TIENLEN_METRICS_TOKEN")
REDIS_URL = env.redis_url("REDIS_URL", private_authority=env.certificate_file("SSL_CERT_FILE"))

_public_host = env.host_of(TIENLEN_PUBLIC_URL or "http://localhost")
_https = TIENLEN_PUBLIC_URL.startswith("https:")

# The database

_database = env.database("DATABASE_URL") or {
    "ENGINE": "django.db.backends.sqlite3",
    "NAME": TIENLEN_DATA / "tienlen.sqlite3",
}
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
SECRET_KEY = env.text("SECRET_KEY") or data_folder.stored_key()
ALLOWED_HOSTS = [*(env.hosts("ALLOWED_HOSTS") or ["localhost", "127.0.0.1", "[::1]"]), _public_host]
CSRF_TRUSTED_ORIGINS = [TIENLEN_PUBLIC_URL] if TIENLEN_PUBLIC_URL else []
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_SSL_HOST = urlsplit(TIENLEN_PUBLIC_URL).netloc
SECURE_REDIRECT_EXEMPT = ["^readyz$", "^metrics$"]
SECURE_HSTS_SECONDS = 365 * 24 * 3600 if _https else 0
# These ask for HSTS on subdomains and in browsers' preload lists, which is not ours to choose.
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]
SESSION_ENGINE = "accounts.sessions"
# A guest's session is the only way back to the account.
SESSION_COOKIE_AGE = 365 * 24 * 3600
DATA_UPLOAD_MAX_MEMORY_SIZE = 1 << 20

_origins = env.origins("TIENLEN_CORS_ORIGINS")
CORS_ALLOW_ALL_ORIGINS = "*" in _origins
CORS_ALLOWED_ORIGINS = [origin for origin in _origins if origin != "*"]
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
    "accounts.friends",
    "accounts.ledger",
    "accounts.moderation",
    "accounts.notices",
    "accounts.oauth",
    "accounts.ratings",
    "accounts.signup",
    "games",
    "games.backups",
    "games.clubs",
    "games.holidays",
    "games.log",
    "games.page",
    "games.review",
    "games.sheets",
    "games.talk",
    "games.tournaments",
]
MIDDLEWARE = [
    "tienlen_service.plumbing.http.middleware.RequestContextMiddleware",
    "django.middleware.security.SecurityMiddleware",
    "accounts.oauth.cors.PreflightMiddleware",
    "corsheaders.middleware.CorsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "tienlen_service.plumbing.http.middleware.ApiMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "accounts.signup.door.DoorMiddleware",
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

# Mail

_mail_server = env.mail_server("EMAIL_URL")
# With no server, mails are printed. A log must not hold other people's reset links, though.
TIENLEN_MAIL_IS_SET_UP = bool(_mail_server) or all(map(env.is_loopback, ALLOWED_HOSTS))
_no_server = "console" if TIENLEN_MAIL_IS_SET_UP else "dummy"
EMAIL_BACKEND = f"django.core.mail.backends.{_no_server}.EmailBackend"
vars().update(_mail_server)
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.mail_sender("TIENLEN_EMAIL_FROM", f"Tiến Lên <tienlen@{_public_host}>")

# Logs

_level = env.choice("TIENLEN_LOG_LEVEL", "INFO", "DEBUG", "WARNING", "ERROR")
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
    # In plain letters, as generators name their packages after it.
    "TITLE": "Tien Len",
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
CELERY_BROKER_CONNECTION_RETRY_ON_STARTUP = True
CELERY_BROKER_CONNECTION_MAX_RETRIES = None
CELERY_TASK_IGNORE_RESULT = True
CELERY_WORKER_ENABLE_REMOTE_CONTROL = False
CELERY_WORKER_CANCEL_LONG_RUNNING_TASKS_ON_CONNECTION_LOSS = False
# A backlog must stay in the broker, where the sweep can see it.
CELERY_WORKER_PREFETCH_MULTIPLIER = 2
CELERY_WORKER_ENABLE_PREFETCH_COUNT_REDUCTION = False
