"""Recomputes a finished game's deal and draws, and says what does not fit."""

import re
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import islice
from typing import Literal

from rules_engine.dealing import Dealer
from rules_engine.game.draws import METHOD, draw
from rules_engine.library.files import parse, read_bytes
from rules_engine.line_ups import tables
from rules_engine.proof import scheme
from rules_engine.proof.export import Draw, Export, Proof, Randomness, Sealed
from rules_engine.proof.roll_checks import roll_draws, roll_faults, roll_notices
from rules_engine.rules.faults import UnplayableError
from rules_engine.rules.setup import Setup
from rules_engine.text.roles import side_kind
from rules_engine.text.words import counted

MOST_FAULTS = 10
# A whole line, since a host's own words can appear in a notice too.
_START_POST = re.compile(rf"(?m)^{scheme.SETUP_HASH_LABEL} [0-9a-f]{{64}}$")


@dataclass(frozen=True, slots=True)
class Check:
    claim: str
    faults: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Report:
    export: Export
    checks: list[Check]
    # The host chose who got which role, so only the draws in play can be proved.
    assigned: bool = False

    @property
    def outcome(self) -> Literal["verified", "failed", "unproved"]:
        if any(check.faults for check in self.checks):
            return "failed"
        return "verified" if self.export.proof and not self.assigned else "unproved"

    @property
    def unchecked(self) -> str:
        """What a reader could take for proved, and is not."""
        changed = [
            f"{seat.name} (dealt {seat.dealt_role.name}, ends as {seat.role.name})"
            for seat in self.export.game.seats
            if seat.role and seat.dealt_role and seat.role.name != seat.dealt_role.name
        ]
        roles = f" how these roles changed in play: {', '.join(changed)}; nor" if changed else ""
        if self.export.proof is None:
            roles = " any seat's role, nor"
        elif self.assigned:
            roles = " who got which role, nor"
        return f"Not checked:{roles} the votes, deaths, flips and winners."

    @property
    def verdict(self) -> str:
        if failed := sum(bool(check.faults) for check in self.checks):
            return f"Not verified: {failed} of {counted(len(self.checks), 'check')} failed."
        if self.export.proof is None:
            return (
                "No proof: no hash was published before this game's deal. Its draws fit its seed,"
                " but nothing shows how that seed was chosen."
            )
        if self.assigned:
            return (
                "No fair deal: the host assigned the roles by hand. The setup and the draws in play"
                " fit the published hashes."
            )
        lucky = sum(bool(entrant.luck) for entrant in self.export.proof.entrants)
        if not lucky:
            return "Verified, but no player added luck, so the server's secret alone made the deal."
        return f"Verified, with luck from {counted(lucky, 'player')}."


def verify(export: Export, commitment: str = "", *, budget: int | None = None) -> Report:
    """`commitment` is the hash as its reader noted it during sign-ups. `budget` is `Dealer`'s."""
    randomness, proof = export.randomness, export.proof
    if export.game.status != "finished":
        raise UnplayableError("the game was not over when this was exported; export it again then")
    if randomness is None:
        raise UnplayableError('"randomness" is missing')
    if randomness.method != METHOD or (proof and proof.scheme != scheme.SCHEME):
        raise UnplayableError("it names a way of drawing that this release does not know")
    checks: list[Check] = []
    if proof:
        checks += _proof_checks(export, proof, randomness, commitment, budget)
    elif commitment or any(map(_START_POST.search, _notices(export))):
        checks.append(_check("The export has its proof", ["a hash was published, but it has none"]))
    claim = f"The seed gives all {counted(len(randomness.draws), 'draw')}"
    checks.append(_check(claim, _draw_faults(randomness.seed, randomness.draws)))
    if roll_notices(export) or roll_draws(export):
        checks.append(_check("The thread's dice fell as they were drawn", roll_faults(export)))
    return Report(export, checks, assigned=bool(proof and _is_assigned(proof)))


def _is_assigned(proof: Proof) -> bool:
    try:
        return _sealed(proof.setup_text).assigned_by_host
    except UnplayableError:
        return False  # A check has failed for that.


def _check(claim: str, faults: Iterable[str]) -> Check:
    return Check(claim, tuple(islice(faults, MOST_FAULTS)))


def _proof_checks(
    export: Export, proof: Proof, randomness: Randomness, noted: str, budget: int | None
) -> Iterator[Check]:
    yield _check("The server's secret fits its published hash", _secret_faults(proof, noted))
    sealed_right = scheme.setup_hash(proof.secret, proof.setup_text) == proof.setup_hash
    yield _check(
        "The setup fits the hash in the start post",
        [] if sealed_right else ["the setup, its hash or the secret has been changed"],
    )
    yield _check("The thread published these values", _thread_faults(export, proof, randomness))
    try:
        sealed, dealer = _open(proof.setup_text, budget)
    except UnplayableError as error:
        yield _check("The setup can be dealt", error.faults)
        return
    entrants = [scheme.Entrant(entrant.name, entrant.luck) for entrant in proof.entrants]
    order = scheme.seat_order(proof.secret, entrants, shuffled=sealed.shuffled_seats)
    how = "were shuffled by the secret" if sealed.shuffled_seats else "follow the sign-ups"
    yield _check(f"The seats {how}", _seat_faults(export, proof, order, sealed))

    seated = [entrants[place] for place in order]
    for number, redeal in enumerate(proof.redeals):
        seed = scheme.deal_seed(proof.secret, seated, number)
        faults = _deal_faults(dealer, sealed, seed, redeal.role_names, redeal.draws)
        fits = "has the setup's roles" if sealed.assigned_by_host else "follows from its seed"
        claim = f"Deal {number + 1}, which the host threw in, {fits}"
        yield _check(claim, [*faults, *_draw_faults(seed, redeal.draws)])
    seed = scheme.deal_seed(proof.secret, seated, len(proof.redeals))
    changed = "the seed, the secret, a name, someone's luck or the list of redeals has been changed"
    yield _check(
        "The seed follows from the secret, the players' luck and the seat order",
        [] if seed == randomness.seed else [f"they give {seed}, so {changed}"],
    )
    # From the export's own seed, so that one change is reported once.
    seed, seats = randomness.seed, export.game.seats
    roles = [seat.dealt_role.name if seat.dealt_role else "no role" for seat in seats]
    faults = _deal_faults(dealer, sealed, seed, roles, randomness.draws)
    if sealed.assigned_by_host:
        claim = "The roles that the host assigned are the setup's"
        line_up = [_role_called(dealer, name) for name in roles]
    else:
        claim, line_up = "The seed deals the roles that were played", [*dealer.deal(seed).line_up]
    yield _check(
        claim,
        [*faults, *_label_faults(export, dealer, line_up), *_flavour_faults(export, sealed, seed)],
    )
    yield _check("Each seat's last role is the one in the end post", _role_faults(export, proof))


def _open(setup_text: str, budget: int | None) -> tuple[Sealed, Dealer]:
    sealed = _sealed(setup_text)
    return sealed, Dealer(parse(Setup, sealed.setup), sealed.options, budget=budget)


def _sealed(setup_text: str) -> Sealed:
    return parse(Sealed, read_bytes(setup_text.encode()))


def _secret_faults(proof: Proof, noted: str) -> Iterator[str]:
    if (found := scheme.commitment(proof.secret)) != proof.commitment:
        yield f"the secret's hash is {found}, not {proof.commitment}"
    if noted and noted.strip().lower() != proof.commitment:
        yield f"this export's hash is {proof.commitment}, which is not the one that you noted"


def _notices(export: Export) -> list[str]:
    threads = (room for room in export.rooms if room.key == "thread")
    return [post.source for room in threads for post in room.posts if post.kind == "notice"]


def _thread_faults(export: Export, proof: Proof, randomness: Randomness) -> Iterator[str]:
    notices = _notices(export)
    starts = [text for text in notices if _START_POST.search(text)]
    if len(starts) != len(proof.redeals) + 1:
        found, deals = counted(len(starts), "start post"), counted(len(proof.redeals) + 1, "deal")
        yield f"the thread has {found}, but the proof has {deals}"
    if not all(proof.commitment in text for text in starts):
        yield "the start post has another hash of the server's secret"
    if not all(proof.setup_hash in text for text in starts):
        yield "the start post has another hash of the setup"
    ends = [text for text in notices if proof.secret in text]
    made = [drew for redeal in proof.redeals for drew in redeal.draws] + randomness.draws
    if not ends:
        yield "no end post reveals this secret"
    elif scheme.draws_hash(drew.event for drew in made) not in ends[-1]:
        yield "the end post has another hash of the draws: one has been changed, dropped or added"


def _seat_faults(export: Export, proof: Proof, order: list[int], sealed: Sealed) -> Iterator[str]:
    names = [scheme.plain(seat.name) for seat in export.game.seats]
    if len(names) != len(order):
        yield f"there are {counted(len(names), 'seat')} for {counted(len(order), 'player')}"
    everyone = {scheme.plain(entrant.name) for entrant in proof.entrants}
    for seat, (place, name) in enumerate(zip(order, names, strict=False)):
        entrant = proof.entrants[place]
        if entrant.seat != seat:
            yield f"{entrant.name} belongs in seat {seat + 1}, not {entrant.seat + 1}"
        # Any other name is a replacement's, or an alias.
        elif not sealed.shuffled_seats and name in everyone - {scheme.plain(entrant.name)}:
            yield f"seat {seat + 1} was dealt to {entrant.name}, not to {name}"


def _deal_faults(
    dealer: Dealer, sealed: Sealed, seed: str, roles: Sequence[str], draws: Sequence[Draw]
) -> Iterator[str]:
    if sealed.assigned_by_host:
        yield from _assignment_faults(dealer, roles)
        return
    deal = dealer.deal(seed)
    dealt = [dealer.rules.roles[role].name for role in deal.line_up]
    if len(dealt) != len(roles):
        yield f"the setup deals {counted(len(dealt), 'seat')}, but the export has {len(roles)}"
    for seat, (due, told) in enumerate(zip(dealt, roles, strict=False), 1):
        if scheme.plain(due) != scheme.plain(told):
            yield f"seat {seat} is dealt {due}, but the export says {told}"
    _, flavour_draws = scheme.deal_flavour(seed, dealer.seats, len(sealed.seat_flavour))
    if [d.event for d in draws if d.phase_label == "deal"] != [*deal.draws, *flavour_draws]:
        yield "the draws listed for the deal are not those that the setup makes"


def _assignment_faults(dealer: Dealer, roles: Sequence[str]) -> Iterator[str]:
    names = {id_: scheme.plain(role.name) for id_, role in dealer.rules.roles.items()}
    told = sorted(map(scheme.plain, roles))
    line_ups = (line_up for deck in dealer.line_ups for line_up, _ in tables(dealer.rules, deck))
    if not any(sorted(names[role] for role in line_up) == told for line_up in line_ups):
        yield "the export's roles are not a line-up that the setup can deal"


def _role_called(dealer: Dealer, name: str) -> str | None:
    """None unless just one role has that name."""
    found = [id_ for id_, role in dealer.rules.roles.items() if role.name == name]
    return found[0] if len(found) == 1 else None


def _label_faults(export: Export, dealer: Dealer, line_up: Sequence[str | None]) -> Iterator[str]:
    """A reader of the export goes by each seat's number and side, as well as by its role."""
    for number, (role, seat) in enumerate(zip(line_up, export.game.seats, strict=False)):
        if seat.seat not in (None, number):
            yield f"seat {number + 1} has the number of another seat"
        told = seat.dealt_role and seat.dealt_role.side_kind
        if role and told not in (None, due := side_kind(dealer.rules, role)):
            yield f'seat {number + 1} is dealt a "{due}" role, but the export says "{told}"'


def _role_faults(export: Export, proof: Proof) -> Iterator[str]:
    """A role can change in play, so the deal cannot prove it. The end post lists them by seat."""
    ends = [text for text in _notices(export) if proof.secret in text]
    # With no end post, another check has failed already.
    lines = iter(ends[-1].split("\n") if ends else ())
    for number, seat in enumerate(export.game.seats if ends else (), 1):
        role, dealt = seat.role, seat.dealt_role
        name = role.name if role else "no role"
        line = " ".join(islice(lines, 1 + name.count("\n")))
        if not scheme.plain(line).endswith(f": {scheme.plain(name)}"):
            yield f"the export says that seat {number} ended as {name}, but the end post does not"
        elif role and dealt and role.name == dealt.name and role.side_kind != dealt.side_kind:
            yield f"seat {number} kept its role, but the export gives it another side"


def _flavour_faults(export: Export, sealed: Sealed, seed: str) -> Iterator[str]:
    seats = export.game.seats
    places, _ = scheme.deal_flavour(seed, len(seats), len(sealed.seat_flavour))
    for number, (place, seat) in enumerate(zip(places, seats, strict=True), 1):
        due = "" if place is None else sealed.seat_flavour[place]
        if scheme.plain(due) != scheme.plain(seat.flavour_name or ""):
            yield f"seat {number} is dealt the character {due or 'of nobody'}, not the export's"


def _draw_faults(seed: str, draws: Sequence[Draw]) -> Iterator[str]:
    """Each by its own label, so a phase that was undone and played again may repeat one."""
    for number, made in enumerate(draws, 1):
        index = draw(seed, made.phase_label, made.purpose, made.seat, made.counter, made.size)
        if index != made.index:
            yield (
                f"draw {number} ({made.phase_label}, {made.purpose}) gives {index} of {made.size},"
                f" but the export says {made.index}"
            )
