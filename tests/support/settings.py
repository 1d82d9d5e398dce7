"""The site's settings, cut off from the developer's own data and services."""

import atexit
import os
import shutil
import tempfile

for _name in list(os.environ):
    if _name.startswith("MAFIASITE_") or _name in {"DATABASE_URL", "REDIS_URL", "EMAIL_URL"}:
        del os.environ[_name]
os.environ["MAFIASITE_DATA_DIR"] = tempfile.mkdtemp(prefix="mafiasite-tests-")
# No test may reach a real push service, or Discord. The processes that tests start inherit this.
os.environ["MAFIASITE_PUSH_SERVICES"] = os.environ["MAFIASITE_DISCORD_HOSTS"] = "off"
atexit.register(shutil.rmtree, os.environ["MAFIASITE_DATA_DIR"], ignore_errors=True)

from mafiasite.settings import *  # noqa: E402, F403
from mafiasite.settings import DATA_DIR, DATABASES, STATIC_ROOT, STORAGES  # noqa: E402

PASSWORD_HASHERS = ["django.contrib.auth.hashers.MD5PasswordHasher"]
STORAGES["staticfiles"] = {"BACKEND": "django.contrib.staticfiles.storage.StaticFilesStorage"}
STATIC_ROOT.mkdir()
# A file, because threads that share an in-memory database fail where real ones would wait.
DATABASES["default"]["TEST"] = {"NAME": DATA_DIR / "test.sqlite3"}
DATABASES["default"]["OPTIONS"]["init_command"] += "; PRAGMA synchronous=OFF; PRAGMA temp_store=2"
# One connection serves every test, so it is worth keeping all their statements compiled.
DATABASES["default"]["OPTIONS"]["cached_statements"] = 4000
