"""A host who assigns the roles by hand, and the fair deal that such a game does not claim."""

import json
from collections import Counter
from unittest import mock

import pytest

from games.core.refusals import RefusedError
from games.play.signups import admission, signups
from games.play.start import hosting
from rules_engine import Dealer, UnplayableError, find_setup, seed_from
from rules_engine.cli.main import main
from rules_engine.library.assigning import assigned_deal
from rules_engine.line_ups import line_up_faults
from rules_engine.proof import scheme
from tests.games.entering import FIVE, as_host, told
from tests.support.cast import TOWN, Cast, client_for, plain


def by_hand(**entry):
    cast = Cast(FIVE, start=False)
    cast.fill()
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules(assigns_roles=True, **entry))
    return cast


def filled(cast, path="host/assign/", **picks):
    form = cast.get("Gwen", path).context["form"]
    return {field.name: picks.get(field.label, "?") for field in form.seats()}


def roles(cast):
    return {p.name: cast.state.seats[p.seat].dealt for p in cast.game.players.all()}


def test_the_host_assigns_some_roles_and_nothing_claims_a_fair_deal(db, tmp_path, capsys):
    cast = by_hand()
    assert "assigned by the host" in told("Ann")
    assert "you assign the roles" in plain(as_host(cast, "host/start/"))
    sent = filled(cast, Eve="mafia_goon", Bob="doctor")
    as_host(cast, "host/assign/", **sent)
    assert roles(cast) == dict.fromkeys(cast.names, TOWN) | {"Bob": "doctor", "Eve": "mafia_goon"}
    assert as_host(cast, "host/assign/", **sent).status_code == 200
    again = filled(cast, "host/redeal/", Ann="mafia_goon")
    cast.send("Gwen", "host/redeal/", reason="A slip", confirmed="yes", **again)
    assert roles(cast)["Ann"] == "mafia_goon"
    cast.send("Gwen", "host/draw/", confirmed="yes")

    for path in ("", "rooms/signup/", "rules/", "fair/"):
        page = cast.text(None, path)
        assert "claims no fair deal" in page
        for claim in ("A fair deal", "proof of a fair deal", "deal was fair", "Verified"):
            assert claim not in page
    assert b"of a fair deal" not in cast.get(None, "export.html").getvalue()
    about = client_for(None).get(f"/api/v1/games/{cast.game.slug}/").json()
    assert (about["roles_by_hand"], about["commitment"]) == (True, None)

    export, path = json.loads(cast.get(None, "export.json").getvalue()), tmp_path / "game.json"
    path.write_text(json.dumps(export))
    assert main(["verify", str(path)]) == 3
    assert "No fair deal: the host assigned the roles by hand." in capsys.readouterr().out
    sealed = export["proof"]["setup_text"]
    export["proof"]["setup_text"] = sealed.replace('_host": true', '_host": false')
    path.write_text(json.dumps(export))
    assert main(["verify", str(path)]) == 1
    export["proof"]["setup_text"] = sealed
    export["proof"]["redeals"][0]["role_names"][0] = "Doctor"
    path.write_text(json.dumps(export))
    assert main(["verify", str(path)]) == 1
    assert "not a line-up that the setup can deal" in capsys.readouterr().out


def test_picks_that_do_not_fit_come_back_as_they_were(db):
    cast = by_hand()
    sent = filled(cast, Ann="doctor", Bob="doctor")
    reply = as_host(cast, "host/assign/", **sent)
    assert "Doctor is given to 2 seats, but the setup has 1." in plain(reply)
    assert reply.text.count('value="doctor" selected') == 2
    signups.leave(cast.move("Bob"))
    signups.join(cast.move("Zed"))
    assert "This player is new to the list" in plain(as_host(cast, "host/assign/", **sent))
    assert not cast.game.players.exists()


def test_a_game_that_promised_a_random_deal_takes_no_picks(db):
    cast = Cast(FIVE, start=False)
    cast.fill()
    assert cast.get("Gwen", "host/assign/").status_code == 404
    with pytest.raises(RefusedError, match="promise a random deal"):
        hosting.start_game(cast.move("Gwen"), picks=dict.fromkeys(cast.names))


def test_a_host_who_plays_cannot_assign(db):
    cast = by_hand()
    with pytest.raises(RefusedError, match="nobody can assign"):
        hosting.change_rules(cast.move("Gwen"), {"leaderless": True})
    fields = {"title": "Other", "setup": "d6", "leaderless": "on", "assigns_roles": "on"}
    assert "nobody can assign" in plain(client_for("Gwen").post("/host/new/", fields))
    admission.change_entry(cast.move("Gwen"), admission.JoiningRules())
    hosting.change_rules(cast.move("Gwen"), {"leaderless": True})
    assert "nobody can assign" in plain(as_host(cast, "host/joining/", assigns_roles="on"))


@pytest.mark.parametrize("order", [[0, 1, 2, 3, 4], [3, 4, 0, 2, 1]])
def test_in_an_anonymous_game_a_role_goes_to_its_alias_whoever_holds_it(db, order):
    cast = by_hand(anonymous=True, aliases=["Wolf"])
    sent = filled(cast, Wolf="mafia_goon", Alder="doctor")
    with mock.patch.object(scheme, "seat_order", return_value=order):
        with pytest.raises(RefusedError, match="list of players has changed"):
            hosting.start_game(cast.move("Gwen"), picks=dict.fromkeys(cast.names))
        page = plain(as_host(cast, "host/assign/", **sent))
    assert [*roles(cast).items()][:2] == [("Wolf", "mafia_goon"), ("Alder", "doctor")]
    assert not {*cast.names} & {*(page + cast.text("Gwen", "host-log/")).split()}


@pytest.mark.parametrize("setup", ["d6", "matrix6", "city-extra-hand-9", "classic-15"])
def test_any_part_of_a_real_deal_is_kept_and_filled_out_to_a_playable_one(setup):
    dealer = Dealer(find_setup(setup))
    for number in range(6):
        real = dealer.deal(seed_from(number)).line_up
        picks = [role if seat % 6 < number else None for seat, role in enumerate(real)]
        line_up, _, unseen = assigned_deal(dealer, picks, seed_from(number, 1))
        assert all(pick in (None, role) for pick, role in zip(picks, line_up, strict=True))
        assert not line_up_faults(dealer.rules, line_up, unseen)
        assert Counter(filter(None, [*line_up, unseen])) in map(Counter, dealer.line_ups)


def test_roles_that_the_dice_never_deal_together_are_refused():
    dealer = Dealer(find_setup("matrix6"))
    with pytest.raises(UnplayableError, match="no line-up of this setup holds"):
        assigned_deal(dealer, ["cop", "tracker", *[None] * 7], seed_from(1))
