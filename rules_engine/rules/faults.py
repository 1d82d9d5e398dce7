class UnplayableError(ValueError):
    """A file, setup, line-up or save cannot be used. Carries every fault found, as sentences."""

    def __init__(self, *faults: str) -> None:
        super().__init__("\n".join(faults))
        self.faults = faults
