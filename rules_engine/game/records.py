"""Dataclasses that are quick to build and to copy, since every step does much of both."""

from collections.abc import Callable
from dataclasses import dataclass, field, fields
from functools import update_wrapper
from typing import Any, TypeVar, dataclass_transform

T = TypeVar("T")


@dataclass_transform(frozen_default=True, field_specifiers=(field,))
def record(cls: type[T]) -> type[T]:
    """`dataclass(frozen=True, slots=True)`, for a class whose fields are all plain arguments.

    Its `__init__` fills the slots directly, where the usual one looks each up by name.
    """
    made: Any = dataclass(frozen=True, slots=True)(cls)
    usual, names = made.__init__, [each.name for each in fields(made)]
    if hasattr(made, "__post_init__") or not all(
        each.init and not callable(each.default_factory) for each in fields(made)
    ):
        raise TypeError(f"{cls.__name__} works out some of its fields, so it must be a dataclass")
    by_place = [each.name for each in fields(made) if not each.kw_only]
    by_name = [name for name in names if name not in by_place]
    init = _function(
        ["self", *by_place, *(["*", *by_name] if by_name else [])],
        [f"set_{name}(self, {name})" for name in names] or ["pass"],
        {f"set_{name}": getattr(made, name).__set__ for name in names},
    )
    init.__defaults__, init.__kwdefaults__ = usual.__defaults__, usual.__kwdefaults__
    made.__init__ = update_wrapper(init, usual)
    return made  # type: ignore[no-any-return]


def copier(cls: type[T]) -> Callable[[T], T]:
    """As `copy.copy` for a dataclass that is not frozen, with a line for each field."""
    lines = [f"copy.{each.name} = old.{each.name}" for each in fields(cls)]  # type: ignore[arg-type]
    body = ["copy = new(cls)", *lines, "return copy"]
    return _function(["old"], body, {"new": object.__new__, "cls": cls})


def _function(arguments: list[str], body: list[str], scope: dict[str, Any]) -> Callable[..., Any]:
    # As `dataclasses` makes its methods. The text holds nothing but the names of fields.
    exec("\n    ".join([f"def made({', '.join(arguments)}):", *body]), scope)  # noqa: S102
    return scope["made"]  # type: ignore[no-any-return]
