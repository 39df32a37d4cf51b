"""A file on its way to or from a person."""

from pydantic import BaseModel, ConfigDict


class File(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    name: str
    media_type: str
    content: bytes
