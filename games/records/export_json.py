"""A game as one JSON file, in the format of `export_shapes.Export`."""

from collections.abc import Iterable, Iterator
from itertools import chain

from django.db.models import Q
from django.utils import timezone

from games.access import THREAD, Viewer
from games.models import Post
from games.play.conduct.host_log import host_acts
from games.play.thread.rooms import OpenRoom, open_rooms
from games.records import export_shapes, facts, pictures, proof, shapes
from games.records.story import Chapter, Story, story_for
from rules_engine.proof import dice
from rules_engine.proof.scheme import SETUP_HASH_LABEL
from rules_engine.text.cards import result_text


def export_json(viewer: Viewer, site: str, *, with_pictures: bool = False) -> Iterator[str]:
    """Who may read what is settled before this returns. Only the posts are fetched later."""
    rooms, story = open_rooms(viewer), story_for(viewer)
    posts = _parts(viewer, _head(viewer, story, site), list(rooms.values()), site)
    return chain(posts, _picture_parts(pictures.exported(viewer) if with_pictures else ()))


def proof_json(viewer: Viewer, site: str) -> str:
    """A spectator's export without the talk: of the thread, only its start, dice and end."""
    viewer = Viewer(viewer.table, None)
    thread = open_rooms(viewer)[THREAD]
    notices = facts.post_rows(thread, 0, thread.last_number).filter(kind=Post.Kind.NOTICE)
    wanted = notices.filter(
        Q(source__contains=SETUP_HASH_LABEL) | Q(tone="end") | Q(name=dice.HEADING)
    )
    numbers = wanted.values_list("number", flat=True)
    posts = [post for n in numbers for post in facts.posts(viewer, thread, n - 1, n, site)]
    room = export_shapes.ExportedRoom(**dict(facts.room(thread)), posts=posts)
    export = _head(viewer, None, site).model_copy(update={"rooms": [room], "votes": []})
    return export.model_dump_json(indent=1) + "\n"


def _head(viewer: Viewer, story: Story | None, site: str) -> export_shapes.Export:
    knows_all = viewer.sees_secrets or viewer.informed
    return export_shapes.Export(
        format="mafiasite-game",
        format_version=export_shapes.EXPORT_VERSION,
        exported_at=timezone.now(),
        exported_for="player" if viewer.player else "host" if knows_all else "spectator",
        game=facts.game(viewer, site),
        votes=facts.votes(viewer),
        card=_card(viewer),
        story=[_chapter(chapter) for chapter in story.chapters] if story else None,
        randomness=proof.randomness(viewer),
        proof=proof.proof(viewer),
        host_acts=_host_acts(viewer),
        rooms=[],
    )


def _parts(
    viewer: Viewer, head: export_shapes.Export, rooms: list[OpenRoom], site: str
) -> Iterator[str]:
    yield _left_open(head, "rooms", "pictures")
    for index, room in enumerate(rooms):
        yield ("," if index else "") + _left_open(facts.room(room), "posts")
        comma = ""
        for after, through in facts.batches(room):
            if posts := facts.posts(viewer, room, after, through, site):
                yield comma + ",".join(f"\n{post.model_dump_json()}" for post in posts)
                comma = ","
        yield "]}"
    yield "]"


def _picture_parts(found: Iterable[export_shapes.Picture]) -> Iterator[str]:
    yield ',"pictures":['
    for index, picture in enumerate(found):
        yield f"{',' if index else ''}\n{picture.model_dump_json()}"
    yield "]}\n"


def _left_open(shape: shapes.Shape, field: str, *later: str) -> str:
    """The object as far as the opening bracket of a list, which only `later` fields follow."""
    return f'{shape.model_dump_json(exclude={field, *later}).removesuffix("}")},"{field}":['


def _card(viewer: Viewer) -> export_shapes.Card | None:
    if viewer.player is None or (card := viewer.view.card) is None:
        return None
    return export_shapes.Card(
        seat=viewer.player.seat,
        role=shapes.RoleLabel(name=card.role, side_kind=card.side_kind),
        side_name=card.side,
        powers=list(card.powers),
        goal=card.goal,
        teammates=[
            export_shapes.Teammate(seat=seat, role_name=role) for seat, role in card.teammates
        ],
        lover_seats=list(card.lovers),
        results=[
            export_shapes.Result(
                phase=facts.phase_name(result.phase),
                target_seat=result.target,
                text=result_text(result, viewer.table.names),
            )
            for result in card.results
        ],
        items=[f"{name}. {words}" for name, words in card.items],
    )


def _host_acts(viewer: Viewer) -> list[export_shapes.HostAct] | None:
    if (acts := host_acts(viewer)) is None:
        return None
    return [export_shapes.HostAct(at=a.at, by_name=a.by, kind=a.kind, text=a.words) for a in acts]


def _chapter(chapter: Chapter) -> export_shapes.StoryChapter:
    return export_shapes.StoryChapter(
        phase=facts.phase_name(chapter.phase) if chapter.phase else None,
        first_post_number=chapter.first_post,
        lines=[
            export_shapes.StoryLine(
                kind=line.kind,
                text=line.text,
                seat=line.who.seat if line.who else None,
                post_number=line.post_number,
            )
            for line in chapter.lines
        ],
    )
