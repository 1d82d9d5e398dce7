from collections.abc import Mapping
from typing import Any, Self

from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Something that people write in a file, where a misspelt key must not pass unnoticed."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)

    def model_copy(self, *, update: Mapping[str, Any] | None = None, deep: bool = False) -> Self:
        """Without the cached properties, which were worked out from the old fields."""
        copy = super().model_copy(update=update, deep=deep)
        for cached in vars(copy).keys() - type(self).model_fields.keys():
            del vars(copy)[cached]
        return copy
