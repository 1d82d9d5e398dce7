from datetime import timedelta

import jwt
import pytest
import trustme
from cryptography.hazmat.primitives.asymmetric import ec
from django.utils import timezone

from games.inbox import outbox, ticks
from games.inbox.models import Device, Kind, Letter
from games.inbox.push import courier, sending
from games.inbox.push.courier import deliver
from games.inbox.push.keys import site_key
from games.inbox.push.messages import SIZE, Message
from games.models import Game
from games.play.conduct import hiding
from games.play.rulings import repairs
from tests.inbox.helpers import notes
from tests.support.cast import NAMES, Cast
from tests.support.push_service import HANG, Subscriber, decoded, public_key


def waiting():
    return Letter.objects.exclude(device=None).filter(sent_at=None)


def test_the_stand_in_decrypts_the_example_of_rfc_8291():
    number = int.from_bytes(decoded("q1dXpw3UpT5VOmu_cf_v6ih07Aems3njxI-JWgLcM94"))
    private = ec.derive_private_key(number, ec.SECP256R1())
    body = decoded(
        "DGv6ra1nlYgDCS1FRnbzlwAAEABBBP4z9KsN6nGRTbVYI_c7VJSPQTBtkgcy27mlmlMoZIIgDll6e3vCYLocInmYWAm"
        "S6TlzAC8wEqKK6PBru3jl7A_yl95bQpu6cVPTpK4Mqgkf1CXztLVBSt2Ks3oZwbuwXPXLWyouBWLVWGNWQexSgSxsj_"
        "Qulcy4a-fN"
    )
    reader = Subscriber("", private, decoded("BTBZMqHH6r4Tts7J_aSIgg"))
    assert reader.decrypt(body) == b"When I grow up, I want to be a watermelon"


def test_news_reaches_each_device_once_encrypted_and_signed(day, phone, service, office):
    phone("Cat"), phone("Cat", "tablet"), phone("Dan")
    day.say("Ann", "A secret word, @Cat")
    deliver(), deliver(), outbox.deliver()
    assert [push.to for push in service.pushes] == ["Cat", "tablet"]
    assert office.subjects("Cat") == ["Ann mentioned you."]
    push, game = service.pushes[0], day.game
    assert push.message == {
        "title": game.title,
        "text": "Ann mentioned you.",
        "path": f"/games/{game.slug}/rooms/thread/{day.posts()[-1].number}/",
        "tag": f"{game.slug} mention",
    }
    assert (push.headers["ttl"], push.headers["content-encoding"]) == ("43200", "aes128gcm")
    token, key = push.headers["authorization"].removeprefix("vapid t=").split(", k=")
    assert key == site_key().for_browsers
    claims = jwt.decode(token, public_key(decoded(key)), ["ES256"], audience="https://127.0.0.1")
    assert claims["sub"] == "mailto:mafiasite@mafia.example.org"


def test_a_service_cannot_tell_one_kind_from_another(day, phone, service):
    phone("Cat")
    day.say("Ann", "@Cat")
    day.vote("Cat", "Bob")
    day.say("Gwen", "You are the doctor", "host-3")
    deliver()
    day.reach_deadline()
    deliver()
    assert service.texts("Cat") == [
        "Ann mentioned you.",
        "Bob voted for you.",
        "You have a private message.",
        "Night 1 has begun.",
    ]
    assert service.pushes[2].message["path"] == "/inbox/"
    outsides = {(each.size, str(each.headers | {"authorization": ""})) for each in service.pushes}
    assert len(outsides) == 1


@pytest.mark.parametrize("character", ["a", "\x01", '"', "😀"])
def test_the_longest_message_is_no_larger(character):
    slug = "s" * Game._meta.get_field("slug").max_length
    words, path = character * 5000, f"/games/{slug}/rooms/thread/{2**31}/"
    assert len(Message(words, words, path, f"{slug} deadline").padded()) == SIZE


def test_a_mention_in_a_private_chat_rings_no_phone(day, phone, service):
    phone("Bob")
    day.reach_deadline()
    deliver()
    day.say("Ann", "@Bob", "mafia")
    deliver()
    assert notes("Bob", Kind.MENTION)
    assert service.texts("Bob") == ["Night 1 has begun."]


def test_a_last_shot_rings_every_phone_alike(office, phone, service):
    game = Cast(["mafia_goon", "mafia_goon", "hunter", *["vanilla_town"] * 6])
    Letter.objects.all().delete()
    for name in NAMES:
        phone(name)
    game.vote("Cat", "Ann", "Bob", "Fay", "Gus", "Hal")
    deliver(), outbox.deliver()
    assert notes("Cat", Kind.LINE) == ["The game is waiting for a choice of yours."]
    for name in NAMES:
        assert [text for text in service.texts(name) if "voted" not in text] == [
            "Play waits for a last shot."
        ]
    assert not Letter.objects.filter(kind=Kind.LINE).exists()


def test_an_order_lost_to_a_modkill_rings_every_living_phone_alike(day, phone, service):
    day.reach_deadline()
    day.act("Cat", "heal", "Hal")
    phone("Cat"), phone("Gus")
    repairs.modkill(day.move("Gwen"), day.seat("Hal"))
    deliver()
    words = "The host has removed Hal. If you had sent an order, check that it stands."
    assert service.texts("Cat") == service.texts("Gus") == [words]
    assert (len(notes("Cat", Kind.LINE)), notes("Gus", Kind.LINE)) == (1, [])


def test_a_reminder_gives_the_time_of_the_deadline(day, phone, service):
    phone("Cat")
    day.let_pass(seconds=(day.due_at - timezone.now()).total_seconds() - 600)
    ticks.remind()
    deliver()
    assert service.texts("Cat") == [f"Day 1 ends soon: {day.due_at:%a %H:%M} UTC."]


def test_a_burst_is_two_pushes(day, phone, service, clock):
    phone("Cat")
    for name in ("Ann", "Bob", "Dan"):
        day.say(name, "@Cat")
        deliver()
    clock.shift(courier.QUIET)
    deliver()
    assert service.texts("Cat") == ["Ann mentioned you.", "You were mentioned 2 times."]


def test_push_has_switches_of_its_own(day, phone, service, office):
    browser = phone("Cat")
    day.say("Ann", "@Cat")
    chosen = {"inbox": Kind.values, "mail": ["mention"], "push": ["vote"], "has_push": "yes"}
    browser.post("/inbox/settings/", chosen)
    day.vote("Cat", "Bob")
    deliver(), outbox.deliver()
    assert service.texts("Cat") == ["Bob voted for you."]
    assert office.subjects("Cat") == ["Ann mentioned you."]


def test_a_page_from_before_push_was_on_does_not_switch_it_off(day, phone, service):
    phone("Cat").post("/inbox/settings/", {"inbox": Kind.values})
    day.say("Ann", "@Cat")
    deliver()
    assert service.texts("Cat")


def test_a_hidden_post_takes_its_push_back(day, phone, service):
    phone("Cat")
    day.say("Ann", "@Cat")
    hiding.hide(day.move("Gwen"), "thread", day.posts()[-1].number, "Rude")
    deliver()
    assert service.asked == []


@pytest.mark.parametrize(
    ("status", "devices", "letters"),
    [(404, 0, 0), (410, 0, 0), (403, 1, 0), (302, 1, 0), (307, 1, 0), (429, 1, 1), (503, 1, 1)],
)
def test_each_refusal(day, phone, service, caplog, status, devices, letters):
    phone("Cat", "its-own-path"), phone("Dan")
    service.answers["its-own-path"] = status
    day.say("Ann", "@Cat @Dan")
    deliver(), deliver()
    assert service.asked == ["its-own-path", "Dan"]
    assert Device.objects.filter(user__username="Cat").count() == devices
    assert waiting().count() == letters
    assert "its-own-path" not in caplog.text


def test_a_busy_service_is_tried_again_until_the_news_is_stale(day, phone, service, clock):
    phone("Cat"), phone("Dan")
    service.answers = {"Cat": 503, "Dan": 503}
    day.say("Ann", "@Cat @Dan")
    deliver()
    del service.answers["Cat"]
    clock.shift(timedelta(minutes=1))
    deliver()
    del service.answers["Dan"]
    clock.shift(sending.LIFE)
    deliver()
    assert [push.to for push in service.pushes] == ["Cat"]
    assert not waiting()


def test_a_hung_service_costs_one_timeout_and_the_others_go_on(
    day, phone, service, new_service, monkeypatch
):
    hung = new_service()
    phone("Bob", at=hung), phone("Cat", at=hung), phone("Dan")
    hung.answers = {"Bob": HANG, "Cat": HANG}
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 1)
    day.say("Ann", "@Bob @Cat @Dan")
    deliver()
    assert (hung.asked, service.asked, waiting().count()) == (["Bob"], ["Dan"], 2)


@pytest.mark.django_db(transaction=True)
def test_a_hung_service_delays_no_mail_and_no_deadline(day, phone, service, office, monkeypatch):
    monkeypatch.setattr(sending, "TIMEOUT_SECONDS", 60)
    phone("Cat")
    service.answers["Cat"] = HANG
    day.say("Ann", "@Cat")
    outbox.deliver()
    pushing = ticks.tick()
    try:
        assert service.hanging.wait(30)
        day.reach_deadline()
        ticks.tick().join()
        assert office.subjects("Cat") == ["Ann mentioned you.", "Night 1 has begun."]
        assert pushing.is_alive()
    finally:
        service.let_go.set()
        pushing.join()


def test_a_service_with_a_false_certificate_gets_nothing(day, phone, new_service):
    false = new_service(trustme.CA())
    phone("Cat", at=false)
    day.say("Ann", "@Cat")
    deliver()
    assert (false.asked, waiting().count()) == ([], 1)


def test_a_service_that_is_no_longer_trusted_gets_nothing(day, phone, service, settings):
    phone("Cat")
    day.say("Ann", "@Cat")
    settings.PUSH_SERVICES = []
    deliver()
    assert (service.asked, Device.objects.count()) == ([], 0)
