"""Settings, all read from the environment. docs/self-hosting.md lists them."""

import ssl
from pathlib import Path
from typing import Any

import django_stubs_ext
import environ
from django.core.exceptions import ImproperlyConfigured
from django.http.request import split_domain_port

from mafiasite.accounts.logins.environment import read_providers
from mafiasite.address import ascii_host, container_gateway, origin_of
from mafiasite.datadir import default_data_dir, kept_secret_key, prepare_data_dir, private_database
from mafiasite.environment import hosts, listed, one_of, reading_url, switch, whole_number
from mafiasite.limits.rates import read_limits
from mafiasite.redis_names import database_number, site_prefix

django_stubs_ext.monkeypatch()  # Lets annotations such as ModelAdmin[User] run.
env = environ.Env()

# Files. A wheel carries templates/ and static/ inside the package; a checkout has them beside it.

PACKAGE_DIR = Path(__file__).resolve().parent
CHECKOUT = None if (PACKAGE_DIR / "templates").is_dir() else PACKAGE_DIR.parent
ASSETS_DIR = CHECKOUT or PACKAGE_DIR
DATA_DIR = prepare_data_dir(Path(env.str("MAFIASITE_DATA_DIR", "") or default_data_dir(CHECKOUT)))

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static"]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "servestatic.storage.CompressedManifestStaticFilesStorage"},
}

# Address and security

DEBUG = env.bool("MAFIASITE_DEBUG", False)
SECRET_KEY = env.str("MAFIASITE_SECRET_KEY", "") or kept_secret_key(DATA_DIR)

_url = env.str("MAFIASITE_URL", "")
SITE_URL = origin_of(_url) or ""
if _url and not SITE_URL:
    raise ImproperlyConfigured(
        f"MAFIASITE_URL must look like https://mafia.example.org, with no path. It is {_url!r}."
    )

ALLOWED_HOSTS = [
    "localhost",
    "127.0.0.1",
    "[::1]",
    *(ascii_host(name) or name for name in listed("MAFIASITE_ALLOWED_HOSTS")),
]
CSRF_FAILURE_VIEW = "mafiasite.failures.stale_form"
CSRF_TRUSTED_ORIGINS = []
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(SITE_URL.partition("://")[2])[0])
    CSRF_TRUSTED_ORIGINS.append(SITE_URL)
_https = SITE_URL.startswith("https:")
SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = SECURE_SSL_REDIRECT = _https
SECURE_REDIRECT_EXEMPT = ["^healthz$"]
# Set by `mafiasite.headers`. It has no HTTP_ prefix, so no visitor can send it.
SECURE_PROXY_SSL_HEADER = ("PUBLIC_SCHEME", "https") if _https else None
SECURE_HSTS_SECONDS = whole_number("MAFIASITE_HSTS_DAYS", 30) * 24 * 60 * 60 if _https else 0
# Other hosts of the domain are not this site's to speak for, unless its operator says so.
_hsts_scope = one_of("MAFIASITE_HSTS_SCOPE", "host", "subdomains", "preload")
SECURE_HSTS_INCLUDE_SUBDOMAINS = _hsts_scope != "host"
SECURE_HSTS_PRELOAD = _hsts_scope == "preload"
SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]  # They ask for both.
# The site speaks no TLS itself, so an https address means a proxy, by default on this machine.
_this_machine = ["127.0.0.1", "::1", *(container_gateway() if switch("MAFIASITE_COMPOSE") else [])]
TRUSTED_PROXIES = listed("FORWARDED_ALLOW_IPS") or (_this_machine if _https else [])
SESSION_ENGINE = "mafiasite.accounts.sessions"
SESSION_COOKIE_AGE = 90 * 24 * 60 * 60  # A game lasts weeks; nobody should be logged out in one.

RATE_LIMITS = read_limits(listed("MAFIASITE_RATE_LIMITS"))
# The limits count here when there is no Redis. With room for few, a flood would evict its own.
CACHES = {
    "default": {
        "BACKEND": "django.core.cache.backends.locmem.LocMemCache",
        "OPTIONS": {"MAX_ENTRIES": 20_000},
    }
}
# A 100,000-character post, at four bytes a character and three more for percent-encoding.
DATA_UPLOAD_MAX_MEMORY_SIZE = 2 * 1024 * 1024
# What each user's pictures may take, once encoded.
PICTURES_MB = whole_number("MAFIASITE_PICTURES_MB", 200)

# Applications

INSTALLED_APPS = [
    "mafiasite",
    "mafiasite.accounts",
    "mafiasite.branding",
    "games",
    "games.inbox",
    "games.inbox.discord",
    "games.practice",
    "games.reading",
    "games.records",
    "games.table_mode",
    "games.turbo",
    "games.workshop",
    "allauth",
    "allauth.account",
    "allauth.socialaccount",
    "django_htmx",
    "django.contrib.admin",
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
]
MIDDLEWARE = [
    "mafiasite.headers.headers_middleware",
    "django.middleware.security.SecurityMiddleware",
    # A page of posts shrinks to an eighth. Django pads each reply at random, against BREACH.
    "django.middleware.gzip.GZipMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.common.CommonMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "allauth.account.middleware.AccountMiddleware",
    "mafiasite.limits.pages.TooFastMiddleware",
    "mafiasite.accounts.middleware.time_zone_middleware",
    "mafiasite.accounts.middleware.renewal_middleware",
]
ROOT_URLCONF = "mafiasite.urls"
ASGI_APPLICATION = "mafiasite.asgi.application"
FORM_RENDERER = "mafiasite.forms.Renderer"
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "APP_DIRS": True,
        "OPTIONS": {
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    },
]
TIME_ZONE = "UTC"
USE_I18N = False

# Database

DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"
_database: dict[str, Any]
if _database_url := env.str("DATABASE_URL", ""):
    if not _database_url.startswith(("postgres://", "postgresql://")):
        raise ImproperlyConfigured(
            "DATABASE_URL must look like postgres://user:password@host/name. "
            "Leave it unset to use SQLite."
        )
    with reading_url("DATABASE_URL", _database_url, "postgres://user:password@host/name"):
        _database = env.db_url_config(_database_url)
    _database["CONN_HEALTH_CHECKS"] = True
    _database.setdefault("OPTIONS", {}).setdefault("connect_timeout", 10)
    if env.bool("MAFIASITE_WEB_PROCESS", False):
        # Under ASGI each request has a new thread, which would open a connection of its own.
        _database["OPTIONS"]["pool"] = {
            "min_size": 2,
            "max_size": 20,
            "timeout": 10,
            # Its waits between tries double, and would keep the site down long after an outage.
            "reconnect_timeout": 1,
        }
else:
    _database = {
        "ENGINE": "django.db.backends.sqlite3",
        "NAME": private_database(DATA_DIR / "mafiasite.sqlite3"),
        # Writers queue for the lock at BEGIN, instead of failing when they try to upgrade to it.
        "OPTIONS": {
            "init_command": "PRAGMA journal_mode=WAL",
            "transaction_mode": "IMMEDIATE",
            "timeout": 20,
        },
    }
DATABASES = {"default": _database}

# Live pages and deadlines

REDIS_URL = env.str("REDIS_URL", "")
if REDIS_URL and not REDIS_URL.startswith(("redis://", "rediss://")):
    raise ImproperlyConfigured("REDIS_URL must look like redis://host:6379/0, or be unset.")
with reading_url("REDIS_URL", REDIS_URL, "redis://host:6379/0"):
    REDIS_PREFIX = site_prefix(SECRET_KEY, _database, database_number(REDIS_URL))
CELERY_BROKER_URL = REDIS_URL or "memory://"
CELERY_BROKER_TRANSPORT_OPTIONS = {"global_keyprefix": f"{REDIS_PREFIX}:"}
if REDIS_URL.startswith("rediss://"):
    # redis-py checks the certificate by itself, and Celery only when told to.
    CELERY_BROKER_USE_SSL = {"ssl_cert_reqs": ssl.CERT_REQUIRED, "ssl_check_hostname": True}
_layer: dict[str, Any] = {"BACKEND": "mafiasite.local_relay.LocalRelay"}
if REDIS_URL:
    _layer = {
        "BACKEND": "mafiasite.relay.Relay",
        "CONFIG": {"url": REDIS_URL, "prefix": REDIS_PREFIX},
    }
CHANNEL_LAYERS = {"default": _layer}

# Mail

_mail_url = env.str("EMAIL_URL", "")
MAIL_ENABLED = bool(_mail_url)
# Never the console backend by default: it would print reset links into the log.
EMAIL_BACKEND = "django.core.mail.backends.dummy.EmailBackend"
if MAIL_ENABLED:
    with reading_url("EMAIL_URL", _mail_url, "smtp+tls://user:password@host:587"):
        globals().update(env.email_url_config(_mail_url))
if EMAIL_BACKEND == "django.core.mail.backends.smtp.EmailBackend":
    EMAIL_BACKEND = "mafiasite.smtp.EmailBackend"
EMAIL_TIMEOUT = 10
DEFAULT_FROM_EMAIL = env.str("MAFIASITE_MAIL_FROM", "") or "mafiasite@localhost"

# Web Push. The services are those of Chrome, Firefox, Safari and Edge.

KNOWN_PUSH_SERVICES = [
    "fcm.googleapis.com",
    "jmt17.google.com",
    "updates.push.services.mozilla.com",
    "*.push.apple.com",
    "*.notify.windows.com",
]
PUSH_SERVICES = hosts("MAFIASITE_PUSH_SERVICES", KNOWN_PUSH_SERVICES)

# Discord's webhooks. These are the hosts in the addresses that its apps hand out.

KNOWN_DISCORD_HOSTS = [
    f"{app}{domain}"
    for domain in ("discord.com", "discordapp.com")
    for app in ("", "ptb.", "canary.")
]
DISCORD_HOSTS = hosts("MAFIASITE_DISCORD_HOSTS", KNOWN_DISCORD_HOSTS)

# Accounts

AUTH_USER_MODEL = "accounts.User"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"django.contrib.auth.password_validation.{name}Validator"}
    for name in ("MinimumLength", "CommonPassword", "NumericPassword", "UserAttributeSimilarity")
]
LOGIN_URL = "account_login"
LOGIN_REDIRECT_URL = "/"
ACCOUNT_ADAPTER = "mafiasite.accounts.adapter.AccountAdapter"
ACCOUNT_FORMS = {
    "login": "mafiasite.accounts.forms.LoginForm",
    "signup": "mafiasite.accounts.forms.SignupForm",
    "change_password": "mafiasite.accounts.forms.ChangePasswordForm",
}
ACCOUNT_SIGNUP_FIELDS = ["username*", "email", "password1*", "password2*"]
ACCOUNT_SESSION_REMEMBER = True
ACCOUNT_EMAIL_VERIFICATION = "none"
ACCOUNT_UNIQUE_EMAIL = False  # "That address is taken" would tell who has an account here.
ACCOUNT_RATE_LIMITS = False  # `mafiasite.limits` has them: allauth's cannot say when to retry.
REGISTRATION = one_of("MAFIASITE_REGISTRATION", "open", "invitation", "closed")
VERIFY_EMAIL = switch("MAFIASITE_VERIFY_EMAIL")
LOGIN_PROVIDERS = read_providers()
SOCIALACCOUNT_ADAPTER = "mafiasite.accounts.logins.handshake.Adapter"

# Logs. With DEBUG off, Django would only mail its errors, and with request data in them.

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {
        "plain": {
            "class": "mafiasite.logs.DiscreetFormatter",
            "format": "%(asctime)s %(levelname)s %(name)s: %(message)s",
        }
    },
    "filters": {"once_a_minute": {"()": "mafiasite.logs.OnceAMinute"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "plain"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {
        "django": {"handlers": [], "level": "WARNING"},
        # Refused requests are routine, and their paths could tell the operator who has a role.
        "django.request": {"level": "ERROR"},
        "psycopg.pool": {"filters": ["once_a_minute"]},
        "celery.beat": {"filters": ["once_a_minute"]},
        # However the server is started: no access log, and its errors in our own wording.
        "django.server": {"handlers": [], "level": "CRITICAL"},
        "uvicorn": {"handlers": [], "propagate": True},
        "uvicorn.access": {"handlers": [], "propagate": False},
    },
}
