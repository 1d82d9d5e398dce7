"""The sealed deal, from sign-ups to the check of its export."""

import copy
import hashlib
import hmac
import json

import pytest
from django.core.files.uploadedfile import SimpleUploadedFile

from games.core.refusals import RefusedError
from games.core.telling.fair_deal import commitment_of
from games.models import Game, Seal
from games.play.clock import clock
from games.play.rulings import repairs, undo
from games.play.signups import signups
from games.play.start import hosting
from games.play.start.redeal import redeal
from games.play.start.rematch import rematch
from rules_engine.cli.main import main
from rules_engine.proof.checks import verify
from rules_engine.proof.export import read_export
from tests.support.cast import TOWN, Cast, client_for, plain

ROLES = ["mafia_goon", "doctor", *[TOWN] * 5]


def dealt(roles=ROLES, ruleset="modern", **fields):
    """Really dealt, unlike the other tests' games. Bob adds no luck."""
    cast = Cast(roles, ruleset, start=False)
    Game.objects.filter(pk=cast.id).update(**fields)
    for name in cast.names:
        signups.join(cast.move(name), luck="" if name == "Bob" else f"{name}’s  dice")
    hosting.start_game(cast.move("Gwen"))
    return cast


def export(cast):
    return json.loads(cast.get(None, "export.json").getvalue())


def faults(table):
    report = verify(read_export(json.dumps(table).encode()))
    return " ".join(fault for check in report.checks for fault in check.faults)


def test_a_game_is_sealed_redealt_played_and_checked(db, tmp_path, capsys):
    cast = Cast(ROLES, start=False)
    commitment = commitment_of(cast.game)
    assert commitment in cast.text(None)
    cast.send("Ann", "join/", luck="a  red fox")
    cast.send("Bob", "join/")
    cast.send("Bob", "fair/", luck="typed by hand")
    assert "Your luck a red fox" in cast.text("Ann", "fair/")
    assert "red fox" not in cast.text("Gwen", "fair/")
    for name in cast.names[2:]:
        signups.join(cast.move(name))
    characters = [[f"Guest {n}", ""] for n in range(9)]
    Game.objects.filter(pk=cast.id).update(flavour={"seats": characters})
    hosting.start_game(cast.move("Gwen"))
    assert "can no longer change" in plain(cast.send("Ann", "fair/", luck="later"))
    redeal(cast.move("Gwen"), "A card was shown.")
    cast.reach_deadline()
    cast.reach_deadline()  # The kill that nobody sent is drawn.
    early = cast.get("Gwen", "export.json").getvalue().decode() + cast.text("Gwen", "fair/")
    clock.call_draw(cast.move("Gwen"))

    table = export(cast)
    proof, seed = table["proof"], table["randomness"]["seed"]
    assert proof["secret"] not in early
    assert seed not in early
    assert any(draw["phase_label"] == "night 1" for draw in table["randomness"]["draws"])
    # As the manual has it, without the engine.
    secret = bytes.fromhex(proof["secret"])
    assert hashlib.sha256(secret).hexdigest() == commitment
    lines = ["seed", "1", "Ann\ta red fox", "Bob\ttyped by hand"]
    lines += [f"{name}\t" for name in cast.names[2:]]
    assert hmac.digest(secret, "\n".join(lines).encode(), "sha256").hex() == seed
    page = cast.text(None, "fair/")
    assert "Verified, with luck from 2 players." in page
    assert "A card was shown." in page

    path = tmp_path / "game.json"
    path.write_text(json.dumps(table, indent=2, sort_keys=True), "utf-16", newline="\r\n")
    assert main(["verify", str(path), "--commitment", commitment.upper()]) == 0
    assert main(["verify", str(path), "--commitment", "0" * 64]) == 1
    assert "not the one that you noted" in capsys.readouterr().out
    path.write_bytes(cast.get(None, "proof.json").content)
    assert main(["verify", str(path)]) == 0
    for text in ("<html>", '{"format": "mafiasite-game"', early.partition("]}\n")[0] + "]}"):
        path.write_text(text)
        assert main(["verify", str(path)]) == 2
    assert "was not over" in capsys.readouterr().err

    for change, words in TAMPERINGS:
        changed = copy.deepcopy(table)
        change(changed)
        assert words in faults(changed)
    upload = SimpleUploadedFile("game.json", json.dumps(changed).encode())
    assert "Not verified" in plain(client_for(None).post("/verify/", {"export": upload}))


def last_draw(table):
    return table["randomness"]["draws"][-1]


def swap_names(table):
    one, two = table["game"]["seats"][:2]
    one["name"], two["name"] = two["name"], one["name"]


TAMPERINGS = [
    (lambda t: t["proof"].update(secret="1" * 64), "the secret's hash is"),
    (lambda t: t["proof"].update(commitment="1" * 64), "start post has another hash"),
    (lambda t: t["proof"].update(setup_text=t["proof"]["setup_text"] + " "), "the setup, its hash"),
    (lambda t: t["proof"].update(setup_text="[]"), "not valid"),
    (lambda t: t["proof"]["entrants"][0].update(luck="another"), "someone's luck"),
    (lambda t: t["proof"]["entrants"].reverse(), "belongs in seat"),
    (lambda t: t["proof"]["entrants"].pop(), "7 seats for 6 players"),
    (lambda t: t["proof"]["redeals"].clear(), "2 start posts, but the proof has 1 deal"),
    (lambda t: t["proof"]["redeals"][0]["role_names"].__setitem__(0, "King"), "says King"),
    (lambda t: t["game"]["seats"][2]["dealt_role"].update(name="King"), "seat 3 is dealt"),
    (lambda t: t["game"]["seats"][0].update(flavour_name="King"), "the character Guest"),
    (lambda t: t["game"]["seats"][0]["dealt_role"].update(side_kind="neutral"), 'says "neutral"'),
    (lambda t: t["game"]["seats"][0].update(seat=1), "the number of another seat"),
    (swap_names, "seat 1 was dealt to Ann, not to Bob"),
    (lambda t: t["randomness"].update(seed="1" * 64), "they give"),
    (lambda t: t["randomness"]["draws"].pop(), "dropped or added"),
    (lambda t: last_draw(t).update(index=last_draw(t)["index"] + 1), "(night 1,"),
    (lambda t: t.pop("proof"), "a hash was published, but it has none"),
]


def test_a_rematch_keeps_the_luck_under_a_secret_that_is_older(db):
    cast = dealt(["killer", *["townsperson"] * 5], "ghosts", anonymous=True)
    clock.call_draw(cast.move("Gwen"))
    first, old_id = export(cast), cast.id
    again = rematch(cast.move("Gwen"))
    assert commitment_of(again) == first["proof"]["secret"]
    cast.id, cast.url = again.pk, again.get_absolute_url()
    clock.call_draw(cast.move("Gwen"))
    second = export(cast)
    assert second["game"]["anonymous"]
    assert faults(first) == faults(second) == ""
    luck = [{e["name"]: e["luck"] for e in t["proof"]["entrants"]} for t in (first, second)]
    assert luck[0] == luck[1]

    again.delete()
    cast.id = old_id
    assert commitment_of(cast.game) == first["proof"]["commitment"]
    assert commitment_of(rematch(cast.move("Gwen"))) != first["proof"]["secret"]


def test_an_undone_night_repeats_its_draws_and_a_repaired_game_still_verifies(db):
    cast = dealt()
    redeal(cast.move("Gwen"), "Hash of the setup: wrong")
    cast.reach_deadline()
    cast.reach_deadline()
    undo.undo(cast.move("Gwen"), 1)
    cast.reach_deadline()
    plain_seat = next(seat for seat in cast.state.living if cast.state.seats[seat].role == TOWN)
    repairs.change_role(cast.move("Gwen"), plain_seat, "doctor")
    repairs.abandon(cast.move("Gwen"))
    table = export(cast)
    night = [draw for draw in table["randomness"]["draws"] if draw["phase_label"] == "night 1"]
    assert night
    assert night == night[: len(night) // 2] * 2
    assert faults(table) == ""


def test_a_game_from_before_the_seal_plays_and_says_that_it_has_no_proof(db):
    cast = Cast(ROLES, start=False)
    Seal.objects.all().delete()
    assert "no proof of a fair deal" in cast.text(None)
    cast.fill()
    hosting.start_game(cast.move("Gwen"))
    redeal(cast.move("Gwen"), "Once more.")
    clock.call_draw(cast.move("Gwen"))
    assert "No proof: no hash was published" in cast.text(None, "fair/")
    assert verify(read_export(cast.get(None, "export.json").getvalue())).outcome == "unproved"


def test_redeals_are_counted_and_end_with_the_first_phase(db):
    cast = dealt()
    seeds = {cast.state.seed}
    for _ in range(5):
        redeal(cast.move("Gwen"), "Again.")
        seeds.add(cast.state.seed)
    assert len(seeds) == 6
    with pytest.raises(RefusedError, match="at most 5 times"):
        redeal(cast.move("Gwen"), "Again.")
    cast.reach_deadline()
    with pytest.raises(RefusedError, match="too late"):
        redeal(cast.move("Gwen"), "Again.")
