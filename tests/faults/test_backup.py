"""`mafiasite backup` and `restore`."""

import gzip
import json
import re
import stat
from concurrent.futures import ThreadPoolExecutor, wait
from datetime import timedelta
from io import StringIO
from pathlib import Path

import pytest
import time_machine
from django.apps import apps
from django.contrib.auth.hashers import PBKDF2PasswordHasher
from django.core.management import CommandError, call_command
from django.db import connection
from django.utils import timezone

from games.core.deadlines import sweep
from games.models import Picture, Post
from games.play.clock import clock
from games.table_mode.models import TableGame
from mafiasite.backups import archive, tables
from mafiasite.branding.models import LogoFile
from tests.support.cast import Cast, client_for, user
from tests.support.pictures import animation, posted
from tests.support.site import PASSWORD, Site
from tests.support.visitor import Visitor

pytestmark = pytest.mark.thorough

# Never regenerated: every later release must restore it.
FIRST_RELEASE = Path(__file__).parent / "backups" / "format-1.backup.gz"
DEMO = "/games/demo/"


def rows_in(path):
    """By table, with JSON parsed: PostgreSQL spells it in its own way."""

    def parsed(value):
        is_json = isinstance(value, str) and re.match(r'\{"|\[["\[{\d]', value)
        return json.loads(value) if is_json else value

    found = {}
    for line in archive.contents(path):
        if isinstance(line, archive.TableStart):
            rows, columns = found.setdefault(line.table, []), line.columns
        else:
            rows.append(dict(zip(columns, map(parsed, line), strict=True)))
    return found


def assert_whole(rows):
    for room in rows["games_room"]:
        numbers = [post["number"] for post in rows["games_post"] if post["room_id"] == room["id"]]
        assert numbers == list(range(1, room["last_number"] + 1))


def test_an_old_sqlite_site_moves_to_postgresql_plays_on_and_moves_back(tmp_path, postgres):
    def site(name, **environment):
        (tmp_path / name).mkdir()
        return Site(tmp_path / name, MAFIASITE_RATE_LIMITS="off", **environment)

    old, live, back = rows_in(FIRST_RELEASE), tmp_path / "live.gz", tmp_path / "back.gz"
    new = site("new", DATABASE_URL=postgres.new_database())
    assert "(1 running)" in new.manage("restore", str(FIRST_RELEASE))
    name = next(player["name"] for player in old["games_player"] if player["alive"])
    hashed = PBKDF2PasswordHasher().encode(PASSWORD, "salt", iterations=1)
    new.sql("UPDATE accounts_user SET password = %s", [hashed])
    with new.serving(), ThreadPoolExecutor(1) as pool:
        player = Visitor(new).log_in(name, PASSWORD)
        day = player.turn(DEMO)
        assert player.post(DEMO, text="/vote no elimination", phase=day).status == 302
        backup = pool.submit(new.manage, "backup", str(live))
        while wait([backup], timeout=1).not_done:
            assert player.post(DEMO, text="Still here 🔪", phase=day).status == 302
        backup.result()
        new.sql("UPDATE games_deadline SET due_at = %s", [timezone.now()])
        player.post(DEMO, text="Too late", phase=day)
        assert player.turn(DEMO) != day
    assert stat.S_IMODE(live.stat().st_mode) == 0o600
    rows = rows_in(live)
    assert_whole(rows)
    assert len(rows["games_vote"]) == len(old["games_vote"]) + 1
    for before, after in zip(old["games_post"], rows["games_post"], strict=False):
        assert before.items() <= after.items()

    home = site("home")
    home.manage("restore", str(live))
    home.manage("backup", str(back))
    restored = rows_in(back)
    # A restore that comes more than 20 seconds after its backup notes the gap as an outage.
    (beat,), (old_beat,) = restored["games_heartbeat"], rows["games_heartbeat"]
    assert beat.pop("swept_at") >= old_beat.pop("swept_at")
    assert restored == rows
    # With the sessions among those rows, this keeps everyone logged in.
    assert (home.data_dir / "secret_key").read_text() == (new.data_dir / "secret_key").read_text()


@pytest.fixture
def run(transactional_db, settings, tmp_path):
    settings.DATA_DIR = tmp_path

    def command(*args):
        call_command(*map(str, args), stdout=(printed := StringIO()))
        return printed.getvalue()

    return command


@pytest.mark.both_databases
def test_pictures_come_back_byte_for_byte(run, tmp_path):
    url = posted(Cast(), "Ann", data=animation())
    before = [client_for(None).get(each).content for each in (url, f"{url}small/")]
    LogoFile.objects.create(name="logo.webp", data=before[0])
    run("backup", tmp_path / "with.gz")
    Picture.objects.all().delete()
    LogoFile.objects.all().delete()
    run("restore", tmp_path / "with.gz", "--replace")
    assert bytes(LogoFile.objects.get().data) == before[0]
    assert [client_for(None).get(each).content for each in (url, f"{url}small/")] == before
    assert all(data.startswith(b"RIFF") for data in before)


def test_a_backup_is_of_one_moment_and_of_every_model(run, tmp_path, monkeypatch):
    game, dump = Cast(), tables.dump

    def say():
        game.say("Ann", "Between two tables")
        connection.close()

    def interrupted(found):
        for line in dump(found):
            if getattr(line, "table", "") == "games_room":
                with ThreadPoolExecutor(1) as pool:
                    pool.submit(say).result()
            yield line

    monkeypatch.setattr(tables, "dump", interrupted)
    run("backup")
    rows = rows_in(next((tmp_path / "backups").iterdir()))
    assert_whole(rows)
    assert len(rows["games_post"]) == Post.objects.count() - 1
    assert set(rows) == {m._meta.db_table for m in apps.get_models(include_auto_created=True)}


def test_a_restore_gives_back_the_lost_time_and_no_old_id(run, tmp_path):
    game, paused = Cast(), Cast()
    clock.pause(paused.move("Gwen"))
    table = TableGame.objects.create(host=user("Gwen"), names=["Zoë"], ruleset="tabletop")
    gone = user("Zed").pk
    user("Zed").delete()
    sweep()
    left, stopped = game.due_at - timezone.now(), paused.due_at
    run("backup", tmp_path / "b")
    game.say("Ann", "After the backup")
    with time_machine.travel(timezone.now() + timedelta(days=9)):
        run("restore", tmp_path / "b", "--replace")
        sweep()
        assert abs(game.due_at - timezone.now() - left) < timedelta(minutes=1)
        assert (game.phase, paused.due_at) == ("Day 1", stopped)
        assert [post.name for post in game.posts()[1:]] == ["Time given back"]
        assert TableGame.objects.get().played_at == table.played_at
        assert user("Yan").pk > gone
        game.vote("Ann", *game.names[2:7])
        assert game.dead == ["Ann"]


def test_a_bad_restore_says_why_and_changes_nothing(run, tmp_path):
    Cast()
    good, bad = tmp_path / "good", tmp_path / "bad"
    run("backup", good)
    raw = good.read_bytes()
    text = gzip.decompress(raw).decode()
    middle = len(raw) // 2

    def edited(old, new):
        assert old in text
        return gzip.compress(text.replace(old, new, 1).encode(), 1)

    seat = text.split('{"table":"games_player"')[1].splitlines()[1]
    twin = text.split('{"table":"games_player"')[1].splitlines()[2]
    for content, message in [
        (b"", "not a Mafiasite backup"),
        (text.encode(), "still compressed"),
        (raw[:middle], "ends too soon"),
        (raw[:-4], "ends too soon"),
        (raw[:middle] + bytes([raw[middle] ^ 1]) + raw[middle + 1 :], "damaged"),
        (edited(f"{seat}\n", ""), "rows are missing"),
        (edited('"version":1', '"version":2'), "format 2, from a newer"),
        (edited('"migrations":[', '"migrations":[["games","9999_later"],'), "games.9999_later"),
        (edited('"table":"games_vote"', '"table":"games_other"'), "does not fit"),
        (edited(twin, seat), "refuses one of the backup's rows"),
    ]:
        bad.write_bytes(content)
        with pytest.raises(CommandError, match=f"{message}.*Nothing was restored"):
            run("restore", bad, "--replace")
    with pytest.raises(CommandError, match=r"10 accounts and 1 game\. .*--replace"):
        run("restore", good)
    with pytest.raises(CommandError, match="No such file"):
        run("restore", tmp_path / "missing")
    assert not (tmp_path / "secret_key").exists()
    run("backup", bad)
    assert rows_in(bad) == rows_in(good)

    bad.write_text("Something precious")
    with pytest.raises(CommandError, match="is not a backup, so it is left alone"):
        run("backup", bad)
