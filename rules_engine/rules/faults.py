from typing import Self


class UnplayableError(ValueError):
    """A file, setup, line-up or save cannot be used. Carries every fault found, as sentences."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults


class Worded(str):
    """A fault that names things by their ids, as a file does. A form shows `on_a_form` instead."""

    __slots__ = ("on_a_form",)
    on_a_form: str

    @classmethod
    def of(cls, in_a_file: str, on_a_form: str) -> Self:
        fault = cls(in_a_file)
        fault.on_a_form = on_a_form
        return fault


class FaultOf(str):
    """A fault of one role, power or item, which it names. That thing's own page shows `cause`."""

    __slots__ = ("cause", "name", "noun")
    noun: str
    name: str
    cause: str

    @classmethod
    def the(cls, noun: str, name: str, cause: str) -> Self:
        fault = cls(f'{noun} "{name}": {cause}')
        fault.noun, fault.name, fault.cause = noun, name, cause
        return fault


def on_its_own_page(fault: str, noun: str, name: str) -> str:
    if isinstance(fault, FaultOf) and (fault.noun, fault.name) == (noun, name):
        return fault.cause
    return fault


def on_a_form(fault: str) -> str:
    return fault.on_a_form if isinstance(fault, Worded) else fault
