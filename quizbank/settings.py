"""Settings come from the environment; docs/deploying.md lists them."""

from datetime import timedelta
from pathlib import Path
from urllib.parse import urlsplit

from django.http.request import split_domain_port

from quizbank.accounts.environment import provider, sign_up_domains
from quizbank.site import environment

PACKAGE_DIR = Path(__file__).resolve().parent
INSTALLED = (PACKAGE_DIR / "assets").is_dir()
ASSETS_DIR = PACKAGE_DIR / "assets" if INSTALLED else PACKAGE_DIR.parent
FIXTURES_DIR = ASSETS_DIR / "fixtures"

DEFAULT_DATA_DIR = Path.home() / ".local/share/quizbank" if INSTALLED else ASSETS_DIR / "data"
DATA_DIR = environment.data_dir(DEFAULT_DATA_DIR)

DEBUG = environment.flag("QUIZBANK_DEBUG")
SECRET_KEY = environment.secret_key(DATA_DIR)
PERIODIC_WORK = True  # the tests run each job when they choose

# The address that people use, when they are not on this machine.
SITE_URL = environment.site_url()
TRUSTED_PROXIES = environment.proxies()
ALLOWED_HOSTS = ["127.0.0.1", "localhost", "[::1]"]
if SITE_URL:
    ALLOWED_HOSTS.append(split_domain_port(urlsplit(SITE_URL).netloc)[0])
    CSRF_TRUSTED_ORIGINS = [SITE_URL]
if SITE_URL.startswith("https://"):
    SECURE_PROXY_SSL_HEADER = ("HTTP_X_FORWARDED_PROTO", "https")
    SECURE_SSL_REDIRECT = SESSION_COOKIE_SECURE = CSRF_COOKIE_SECURE = True
    SECURE_SSL_HOST = urlsplit(SITE_URL).netloc
    SECURE_REDIRECT_EXEMPT = [r"^healthz$"]
    SECURE_HSTS_SECONDS = 365 * 24 * 3600
    # These ask for HSTS on subdomains and for preloading, which bind sites that are not ours.
    SILENCED_SYSTEM_CHECKS = ["security.W005", "security.W021"]

INSTALLED_APPS = [
    "django.contrib.auth",
    "django.contrib.contenttypes",
    "django.contrib.messages",
    "django.contrib.sessions",
    "django.contrib.staticfiles",
    "django.forms",
    "axes",
    "django_htmx",
    "quizbank.site",
    "quizbank.outbox",
    "quizbank.engine",
    "quizbank.accounts",
    "quizbank.courses",
    "quizbank.bank",
    "quizbank.schedule",
    "quizbank.answers",
    "quizbank.practice",
    "quizbank.quizzes",
    "quizbank.homework",
    "quizbank.gradebook",
    "quizbank.authoring",
    "quizbank.exchange",
    "quizbank.exchange.questions",
    "quizbank.rosters",
    "quizbank.exports",
    "quizbank.lms_files",
    "quizbank.lti",
    "quizbank.own_data",
    "quizbank.regrading",
    "quizbank.dashboards",
    "quizbank.today",
    "quizbank.operations",
]

MIDDLEWARE = [
    "django.middleware.security.SecurityMiddleware",
    "whitenoise.middleware.WhiteNoiseMiddleware",
    "quizbank.site.privacy.LeaveNothingBehind",
    "quizbank.site.compression.ZipLargePages",
    "quizbank.site.content_policy.ContentPolicy",
    "django.middleware.clickjacking.XFrameOptionsMiddleware",
    "django.contrib.sessions.middleware.SessionMiddleware",
    "django.middleware.csrf.CsrfViewMiddleware",
    "django.contrib.auth.middleware.AuthenticationMiddleware",
    "quizbank.operations.gate.Gate",
    "quizbank.accounts.middleware.SignInRequiredMiddleware",
    "django.contrib.messages.middleware.MessageMiddleware",
    "quizbank.quizzes.pausing.PauseMiddleware",
    "axes.middleware.AxesMiddleware",
]

ROOT_URLCONF = "quizbank.urls"
WSGI_APPLICATION = "quizbank.wsgi.application"

_LOADERS = ["quizbank.site.html_loader.Loader", "django.template.loaders.app_directories.Loader"]
TEMPLATES = [
    {
        "BACKEND": "django.template.backends.django.DjangoTemplates",
        "DIRS": [ASSETS_DIR / "templates"],
        "OPTIONS": {
            "loaders": [("django.template.loaders.cached.Loader", _LOADERS)],
            "builtins": ["quizbank.site.templatetags.page"],
            "context_processors": [
                "django.template.context_processors.request",
                "django.contrib.auth.context_processors.auth",
                "django.contrib.messages.context_processors.messages",
            ],
        },
    }
]
FORM_RENDERER = "quizbank.site.forms.Renderer"
MESSAGE_STORAGE = "django.contrib.messages.storage.cookie.CookieStorage"
CSRF_FAILURE_VIEW = "quizbank.site.views.stale_form"

DATABASES = {"default": environment.database(DATA_DIR)}
DEFAULT_AUTO_FIELD = "django.db.models.BigAutoField"

AUTH_USER_MODEL = "accounts.User"
SIGN_UP_DOMAINS = sign_up_domains()
OIDC = provider()
LOGIN_URL = "accounts:sign-in"
LOGIN_REDIRECT_URL = "practice:front"  # which leads each person to their home page
LOGOUT_REDIRECT_URL = "practice:front"
AUTHENTICATION_BACKENDS = [
    "axes.backends.AxesStandaloneBackend",
    "quizbank.accounts.sessions.PasswordBackend",
]
PASSWORD_HASHERS = ["quizbank.accounts.hashers.Argon2idHasher"]
_VALIDATORS = "django.contrib.auth.password_validation"
AUTH_PASSWORD_VALIDATORS = [
    {"NAME": f"{_VALIDATORS}.MinimumLengthValidator"},
    {"NAME": f"{_VALIDATORS}.CommonPasswordValidator"},
    {"NAME": f"{_VALIDATORS}.NumericPasswordValidator"},
    {
        "NAME": f"{_VALIDATORS}.UserAttributeSimilarityValidator",
        "OPTIONS": {"user_attributes": ["name", "email"]},
    },
]
PASSWORD_RESET_TIMEOUT = 24 * 3600
SESSION_ENGINE = "quizbank.accounts.sessions"
SESSION_COOKIE_AGE = 180 * 24 * 3600  # longer than a term

# One account from one address, never the address alone: a classroom shares it.
AXES_LOCKOUT_PARAMETERS = [["username", "ip_address"]]
AXES_FAILURE_LIMIT = 10
AXES_COOLOFF_TIME = timedelta(minutes=10)
AXES_RESET_COOL_OFF_ON_FAILURE_DURING_LOCKOUT = False
AXES_RESET_ON_SUCCESS = AXES_DISABLE_ACCESS_LOG = True
AXES_VERBOSE = False
AXES_USERNAME_FORM_FIELD = "username"
AXES_SENSITIVE_PARAMETERS = ["username", "csrfmiddlewaretoken", "next"]
AXES_HANDLER = "quizbank.accounts.guessing.Handler"
AXES_CLIENT_IP_CALLABLE = "quizbank.accounts.guessing.counted_address"
AXES_LOCKOUT_CALLABLE = "quizbank.accounts.views.signing_in.locked_out"

_email = environment.email()
EMAIL_ENABLED = bool(_email)
vars().update(_email)

STATIC_URL = "/static/"
STATIC_ROOT = DATA_DIR / "static"
STATICFILES_DIRS = [ASSETS_DIR / "static", ("manual", ASSETS_DIR / "docs/pictures")]
STORAGES = {
    "default": {"BACKEND": "django.core.files.storage.FileSystemStorage"},
    "staticfiles": {"BACKEND": "quizbank.site.storage.HashedStaticFiles"},
}

LANGUAGE_CODE = "en-gb"
USE_I18N = False
TIME_ZONE = "UTC"

LOGGING = {
    "version": 1,
    "disable_existing_loggers": False,
    "formatters": {"line": {"()": "quizbank.site.logs.Formatter"}},
    "handlers": {"stderr": {"class": "logging.StreamHandler", "formatter": "line"}},
    "root": {"handlers": ["stderr"], "level": "WARNING"},
    "loggers": {"django": {"level": "WARNING", "handlers": []}, "quizbank": {"level": "INFO"}},
}
