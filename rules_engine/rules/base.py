from pydantic import BaseModel, ConfigDict


class Data(BaseModel):
    """Something that people write in a file, where a misspelt key must not pass unnoticed."""

    model_config = ConfigDict(frozen=True, extra="forbid", allow_inf_nan=False)
