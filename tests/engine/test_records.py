"""A record is a frozen dataclass in all but speed."""

import copy
import inspect
import pickle
from dataclasses import FrozenInstanceError, dataclass, field, fields, replace

import pytest

from rules_engine import State, events
from rules_engine.game.audience import PUBLIC
from rules_engine.game.records import record
from rules_engine.game.state import Order


def declared(decorate):
    @decorate
    class Base:
        seat: int

    @decorate
    class Move(Base):
        late: bool = field(default=False, kw_only=True)
        target: int | None = None

    return Move


def test_a_record_takes_the_arguments_of_a_dataclass():
    quick, usual = declared(record), declared(dataclass(frozen=True, slots=True))
    assert inspect.signature(quick) == inspect.signature(usual)
    for by_place, by_name in [((1,), {}), ((1, 2), {"late": True}), ((), {"target": 2, "seat": 1})]:
        ours, theirs = quick(*by_place, **by_name), usual(*by_place, **by_name)
        assert (repr(ours), hash(ours)) == (repr(theirs), hash(theirs))
    with pytest.raises(TypeError, match=r"Move.__init__\(\) missing .* 'seat'"):
        quick()
    with pytest.raises(TypeError, match="positional"):
        quick(1, 2, True)


def test_a_record_is_a_value():
    event = events.Ordered(PUBLIC, Order(1, "heal", (2,), advance=True))
    assert pickle.loads(pickle.dumps(event)) == copy.deepcopy(event) == event
    assert replace(event.order, seat=3) == Order(3, "heal", (2,), advance=True)
    with pytest.raises(FrozenInstanceError):
        event.order = None


@pytest.mark.parametrize(
    "body",
    [
        {"seats": field(default_factory=tuple)},
        {"seats": field(default=(), init=False)},
        {"__post_init__": lambda self: None},
    ],
)
def test_a_class_that_works_out_a_field_cannot_be_a_record(body):
    with pytest.raises(TypeError, match="must be a dataclass"):
        record(type("Team", (), {"__annotations__": {"seats": tuple}, **body}))


def test_a_copy_of_a_state_has_every_field_and_shares_no_list():
    state = State(*([number] for number, _ in enumerate(fields(State))))
    other = state.copy()
    assert other == state
    for name in ("seats", "clocks", "votes", "orders"):
        assert getattr(other, name) is not getattr(state, name)
