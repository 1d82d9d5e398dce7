"""Makes one topic of the posts in a JSON file, and prints how to read it as one of its authors."""

import json
import sys
from pathlib import Path

import django

django.setup()

from django.contrib.auth.models import User
from django.core.management import call_command
from django.db import connection
from django.test import Client
from django.test.utils import CaptureQueriesContext
from django.urls import reverse
from machina.core.db.models import get_model


def main(posts: list[tuple[str, str]]) -> None:
    call_command("migrate", verbosity=0)
    users = {name: User.objects.create_user(name) for name in dict(posts)}
    for user in users.values():
        get_model("forum_member", "ForumProfile").objects.create(user=user)
    reader = users[posts[-1][0]]
    forum = get_model("forum", "Forum").objects.create(name="Games", type=0)
    topic = get_model("forum_conversation", "Topic").objects.create(
        forum=forum, poster=reader, subject="The Inn", type=0, status=0
    )
    post = get_model("forum_conversation", "Post")
    post.objects.bulk_create(
        post(topic=topic, poster=users[name], subject="The Inn", content=text)
        for name, text in posts
    )
    topic.update_trackers()
    with connection.cursor() as cursor:
        cursor.execute("ANALYZE")

    client = Client(SERVER_NAME="127.0.0.1")
    client.force_login(reader)
    place = [forum.slug, forum.pk, topic.slug, topic.pk]
    path = reverse("forum_conversation:topic", args=place)
    reply = reverse("forum_conversation:post_create", args=place)
    client.get(path)
    with CaptureQueriesContext(connection) as queries:
        client.get(path)
    session = client.cookies["sessionid"].value
    print(json.dumps({"path": path, "reply": reply, "session": session, "queries": len(queries)}))


main(json.loads(Path(sys.argv[1]).read_text()))
