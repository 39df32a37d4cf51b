"""A file of the watched folder, packed so that a worker on another machine can index it."""

from collections.abc import Callable

from pydantic import BaseModel, ConfigDict


class Parcel(BaseModel):
    model_config = ConfigDict(frozen=True, ser_json_bytes="base64", val_json_bytes="base64")

    collection: str
    origin: str
    name: str
    data: bytes
    # What `seen_files` is to say of it, once it has been read well or has given a problem.
    stamp: str
    stamp_on_problem: str
    folders: str


# Returns whether someone else will index the parcel.
HandOver = Callable[[Parcel], bool]
