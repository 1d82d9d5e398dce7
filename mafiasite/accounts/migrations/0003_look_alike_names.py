import hashlib
from collections import Counter
from typing import Any

from django.db import migrations, models

from mafiasite.accounts.names import is_reserved, look_key, name_key


def number_twins(apps: Any, schema_editor: Any) -> None:
    """The oldest account of each look keeps its name bare, unless the site itself goes by it."""
    accounts = apps.get_model("accounts", "User").objects
    users = list(accounts.order_by("date_joined", "pk").only("username"))
    seen = Counter[str]()
    for user in users:
        user.username_look = look_key(user.username)
        seen[user.username_look] += 1
        user.twin = seen[user.username_look] + is_reserved(user.username)
    accounts.bulk_update(users, ["username_look", "twin"], batch_size=200)


def retire_looks(apps: Any, schema_editor: Any) -> None:
    """Only a digest of a deleted account's name was kept, but its posts still spell it."""
    retired = apps.get_model("accounts", "RetiredName").objects
    if digests := set(retired.values_list("pk", flat=True)):
        posts = apps.get_model("games", "Post").objects.filter(author=None)
        for name in list(posts.order_by().values_list("name", flat=True).distinct()):
            if _digest(name_key(name)) in digests:
                retired.get_or_create(digest=_digest(look_key(name)))


def _digest(key: str) -> str:
    return hashlib.sha256(key.encode()).hexdigest()


class Migration(migrations.Migration):
    dependencies = [("accounts", "0002_moderation"), ("games", "0001_initial")]

    operations = [
        migrations.AddField(
            model_name="user",
            name="username_look",
            field=models.TextField(default="", editable=False),
            preserve_default=False,
        ),
        migrations.AddField(
            model_name="user",
            name="twin",
            field=models.PositiveSmallIntegerField(default=1, editable=False),
        ),
        migrations.RunPython(number_twins, migrations.RunPython.noop),
        migrations.RunPython(retire_looks, migrations.RunPython.noop),
        migrations.AddConstraint(
            model_name="user",
            constraint=models.UniqueConstraint(
                fields=("username_look", "twin"), name="names_look_different"
            ),
        ),
    ]
