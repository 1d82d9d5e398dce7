import json
from unittest import mock

from games.core import push
from tests.support.cast import Cast, user


def test_a_poster_alone_is_pushed_the_count_that_their_page_would_fetch(db):
    cast = Cast(post_minimum=3, post_cap=5, cap_lifts_hours=1)
    with mock.patch.object(push, "send_after_commit") as send:
        cast.say("Cat", "Good morning to you all.")
    sent = [
        (group, json.loads(m["text"])) for call in send.call_args_list for group, m in call[0][0]
    ]
    ((group, frame),) = [each for each in sent if each[1]["type"] == "allowance"]
    assert group == push.reader_group(cast.id, user("Cat").pk)
    assert "1 of 3" in frame["html"]
    assert frame["html"] in cast.get("Cat", "live/?room=thread").json()["regions"]["lock"]
