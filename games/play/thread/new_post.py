"""What a post would do. The composer's preview and the post itself both ask here."""

import re
from dataclasses import dataclass, replace
from functools import partial

from games import markup
from games.access import THREAD, Viewer
from games.core import refusals
from games.core.refusals import RefusedError
from games.markup import looks
from games.markup.notes import OLD_VOTE_STANDS
from games.markup.source import normalise
from games.models import Game
from games.play.activity import counting
from games.play.attacks import shots
from games.play.thread.misquotes import mark_misquotes, quote_url
from games.play.thread.pictures import with_pictures
from games.play.thread.quotes import quotes_hidden_post, quotes_private_room
from games.play.thread.rolls import has_dice, read_rolls
from games.play.votes import votes
from games.play.votes.targets import Targets
from games.play.votes.typed_votes import read_vote
from games.table import Table
from mafiasite.accounts.models import User
from rules_engine import Shoot, Unvote, Vote, refuse_post
from rules_engine.proof.dice import Roll
from rules_engine.text.words import listed

# Between the things that one post did.
JOIN = " · "
# Up to here, even the densest markup is read in about ten milliseconds.
LONG_POST = 300
MAX_CLAIM = 60
_PRIVATE_QUOTE = "That quotes a private room, which is against the rules. Say it in your own words."
# Such as [color=Ann is mafia], which is not drawn, but which Quote shows to anyone.
_TAG_WITH_WORDS = re.compile(r"\[/?[\w*]{1,30}+(?: {1,5}+\w{0,12}+)?(=[^\[\]]*+)")
_SIZE = re.compile(r"=\"?[0-9]{1,3}(?:px|pt|%)?\"?")
_SENTENCE_END = re.compile(r"[.!?;,](?:\s|$)")


@dataclass(frozen=True, slots=True)
class Draft:
    source: str
    parsed: markup.Parsed
    # What it does, in words.
    counted: str = ""
    vote: Vote | Unvote | None = None
    claim: str = ""
    nominees: tuple[int, ...] = ()
    # What the poster should be told, such as a vote that does not count.
    notes: tuple[str, ...] = ()
    # A command's line goes on past the name, or a tag around it holds words.
    gives_reason: bool = False
    # A name that the voter was asked about, and the seat that they meant by it.
    answer: tuple[str, int] | None = None
    # Only what is asked for. Nothing is drawn until the post is stored.
    rolls: tuple[Roll, ...] = ()
    shot: Shoot | None = None

    @property
    def vote_only(self) -> bool:
        """A nomination is no more than a vote, but a claim says something."""
        return not (self.parsed.has_text or self.claim or self.gives_reason)


@dataclass(frozen=True, slots=True)
class Ahead:
    """All the costly reading of a post. It holds for as long as its setting does."""

    setting: object
    targets: Targets
    # None if it is refused, whatever the state of play.
    parsed: markup.Parsed | None
    refusal: str = ""
    # What looks like its last ballot, but must be asked about.
    doubt: markup.Doubt | None = None


class StaleError(RefusedError):
    """What was read ahead no longer holds. Let go of the lock, and read it again."""


def in_play(viewer: Viewer, key: str) -> bool:
    return key == THREAD and viewer.game.running and viewer.player is not None


def is_costly(text: str) -> bool:
    """A quote is compared with other posts, however short it is."""
    return len(text) > LONG_POST or "[" in text or ">" in text


def parse_ahead(game_id: int, user: User, key: str, text: str, choice: str = "") -> Ahead | None:
    """Call it before taking the game's lock, which a long post could hold for seconds."""
    game = Game.objects.filter(pk=game_id).first() if is_costly(text) else None
    if game is None:
        return None
    viewer = Viewer(Table(game), user)
    if why := viewer.why_cannot_post(key):
        # No setting equals None, so it is read again if they can post after all.
        return Ahead(None, Targets(viewer.table, viewer.player), None, why)
    return parse_ahead_as(viewer, key, text, choice)


def parse_ahead_as(viewer: Viewer, key: str, text: str, choice: str = "") -> Ahead:
    setting, targets = _setting(viewer, key), Targets(viewer.table, viewer.player)
    try:
        parsed = _parse(viewer, key, _source(text), targets, voting=choice != votes.NO_VOTE)
        if quotes_private_room(viewer, key, parsed):
            raise RefusedError(_PRIVATE_QUOTE)
        if in_play(viewer, key) and viewer.view.emoji_only:
            _require_emoji(viewer, text, parsed, targets)
        parsed = with_pictures(viewer, key, parsed)
    except RefusedError as refusal:
        return Ahead(setting, targets, None, str(refusal))
    doubt = targets.last_real(parsed.doubts)
    for command in parsed.commands:
        targets.read(command.text)
    if doubt:
        targets.read(doubt.text)
    return Ahead(setting, targets, mark_misquotes(viewer, key, parsed), doubt=doubt)


def _still_right(viewer: Viewer, key: str, text: str, choice: str, ahead: Ahead | None) -> Ahead:
    if ahead is None:
        return parse_ahead_as(viewer, key, text, choice)
    if ahead.setting != _setting(viewer, key):
        raise StaleError("The game moved on while your post was being read. Send it again.")
    return ahead


def _source(text: str) -> str:
    return text.replace("\0", "").replace("\r\n", "\n").strip()


def _setting(viewer: Viewer, key: str) -> object:
    """What `parse_ahead_as` reads of the game.

    Nicknames are left out: a post is read by those in force when it arrived, and changing one
    must not hold up anyone's post.
    """
    table = viewer.table
    players = [(player.name, player.alive, player.earlier_names) for player in table.players]
    rules = (table.state.house, viewer.view.emoji_only) if in_play(viewer, key) else None
    return (
        rules,
        players,
        list(table.people),
        set(viewer.rooms),
        viewer.game.slug,
        viewer.game.status,
    )


def read(
    viewer: Viewer, key: str, text: str, choice: str = "", ahead: Ahead | None = None
) -> Draft:
    """`choice` answers an earlier `QuestionError` about whom the post votes for."""
    ahead = _still_right(viewer, key, text, choice, ahead)
    source, parsed, targets = _source(text), ahead.parsed, ahead.targets
    if parsed is None:
        raise RefusedError(ahead.refusal)
    if quotes_hidden_post(viewer, parsed):
        raise RefusedError("That quotes a post which the host has hidden. Take the quote out.")
    commands, notes, effects = parsed.commands, list(parsed.notes), []

    vote = None
    ballots = [command for command in commands if command.kind in ("vote", "unvote")]
    if typed := read_vote(viewer, targets, ballots, ahead.doubt, choice):
        says_more = bool(ballots and _says_more(targets, ballots[-1]))
        if typed.outcome.events:
            vote = typed.command
            effects.append(votes.in_words(viewer.table, vote))
            notes = [note for note in notes if note not in OLD_VOTE_STANDS]
        elif parsed.has_text or len(commands) > len(ballots) or says_more:
            notes.append(votes.unchanged(viewer.table, typed.command))
        else:
            raise RefusedError(
                f"{votes.unchanged(viewer.table, typed.command)} Nothing was posted."
            )
        if typed.answer:
            name, seat = typed.answer
            notes.append(f"From now on, your votes for “{name}” mean {viewer.table.names[seat]}.")
    if vote and ahead.doubt and len(source.split()) <= len(ahead.doubt.text.split()) + 1:
        # A keyword and a name are only a vote, however they are written.
        parsed = replace(parsed, has_text=False)

    if claim := _claim(commands):
        effects.append(f"Claim: {claim}")

    named = dict.fromkeys(command.text for command in commands if command.kind == "nominate")
    nominees = tuple(dict.fromkeys(_typed_nominee(viewer, targets, name) for name in named))
    if nominees:
        effects.append(f"Nominated: {viewer.table.narrator.everyone(nominees)}")
    if shot := shots.read_shot(viewer, parsed.shots, votes_too=bool(typed)):
        effects.append(shots.in_words(viewer.table, shot))
    more = not parsed.has_text and (
        any(_says_more(targets, command) for command in commands) or _speaks_in_a_tag(source)
    )
    counted, answer = JOIN.join(effects), typed.answer if typed else None
    draft = Draft(source, parsed, counted, vote, claim, nominees, tuple(notes), more, answer)
    draft = replace(draft, rolls=read_rolls(parsed.rolls), shot=shot)
    if in_play(viewer, key) and not draft.vote_only:
        counting.require_room_under_cap(viewer)
    return draft


def _claim(commands: tuple[markup.Command, ...]) -> str:
    claim = next((command.text for command in reversed(commands) if command.kind == "claim"), "")
    claim = _SENTENCE_END.split(claim, maxsplit=1)[0]
    if len(claim) > MAX_CLAIM:
        raise RefusedError(
            f"A claim is a role's name, of up to {MAX_CLAIM} characters on its line."
        )
    return claim


def _parse(
    viewer: Viewer, key: str, source: str, targets: Targets, *, voting: bool
) -> markup.Parsed:
    if not source.strip():
        raise RefusedError("Write something first.")
    table = viewer.table
    house = table.state.house if in_play(viewer, key) else None
    used: dict[markup.Kind, bool] = {"claim": house.claims, "nominate": house.poll} if house else {}

    used |= {"vote": voting, "unvote": voting}

    try:
        return markup.parse(
            source,
            commands=house is not None,
            dice=has_dice(viewer, key),
            shooting=bool(house and house.attack_chance),
            slash_only=house is not None and house.typed_votes == "slash",
            switched_off=[kind for kind, on in used.items() if not on],
            bold_name=targets.is_a_name if house and house.typed_votes == "bold" else None,
            mentionable=table.people,
            quote_url=partial(quote_url, viewer),
        )
    except markup.MarkupError as error:
        raise RefusedError(str(error)) from None


def nominee(viewer: Viewer, seat: int | None) -> int:
    options = viewer.view.options
    if not (viewer.table.state.house.poll and options and options.ballot) or options.ballot.secret:
        raise RefusedError("There is no poll to nominate for just now.")
    if seat is None or seat not in viewer.table.state.living:
        raise RefusedError("Only a living player can be nominated.")
    return seat


def _says_more(targets: Targets, typed: markup.Command) -> bool:
    """A vote takes the rest of its line, which may go on to give a reason."""
    return " " in typed.text and not targets.match(typed.text).exact


def _speaks_in_a_tag(source: str) -> bool:
    """Many forums write their votes in a colour or a size, and that says nothing."""
    values = _TAG_WITH_WORDS.findall(normalise(source))
    return not all(looks.of_tag("color", value) or _SIZE.fullmatch(value) for value in values)


def _require_emoji(viewer: Viewer, source: str, parsed: markup.Parsed, targets: Targets) -> None:
    """A plain vote is allowed. Words could hide in any other command, a link or a tag."""
    own, quoted = markup.split_text(parsed.html)
    text = " ".join(own + quoted)
    for command in parsed.commands:
        if command.kind == "vote" and targets.match(command.text).exact:
            text = text.replace(f"/vote {command.text.casefold()}", "")
    text = text.replace("/unvote", "")
    # A numbered list's numbers, and the language of a block of code, are not in the post's text.
    text += "markup" * any(tag in parsed.html for tag in ("<a ", "<ol", "<pre"))
    text += "tag" * bool(_TAG_WITH_WORDS.search(normalise(source)))
    if why := refuse_post(viewer.table.state, refusals.own_seat(viewer), text):
        raise RefusedError(why)


def _typed_nominee(viewer: Viewer, targets: Targets, typed: str) -> int:
    match = targets.match(typed)
    if match.name is None:
        likely = match.candidates or targets.read(typed).likely
        hint = f" Do you mean {listed(likely, 'or')}?" if likely else ""
        raise RefusedError(f"To nominate “{typed[:60]}”, write a living player's name.{hint}")
    return nominee(viewer, viewer.table.names.index(match.name))
