"""`leases`: who may work on a conversation, a job or a bot token right now."""

from dataclasses import dataclass
from datetime import datetime, timedelta

from sqlalchemy import bindparam, delete, update
from sqlmodel import Field, SQLModel, col, select

from storage.columns import Key, Moment, now
from storage.repository import Repository, StaleError

LEASE = timedelta(seconds=15)
_NOBODY = ""


class LeaseRow(SQLModel, table=True):
    __tablename__ = "leases"

    name: str = Field(sa_type=Key, primary_key=True)
    # Rises with each claim, so that an earlier holder's commit fails.
    token: int
    holder: str = Field(sa_type=Key, index=True)
    expires_at: datetime = Field(sa_type=Moment)


@dataclass(frozen=True)
class Lease:
    name: str
    token: int
    holder: str


# Every message runs these, so they are built once.
_named = col(LeaseRow.name) == bindparam("lease")
_TAKE = (
    update(LeaseRow)
    .where(_named, col(LeaseRow.expires_at) <= bindparam("now"))
    .values(token=col(LeaseRow.token) + 1)
)
_TOKEN = select(LeaseRow.token).where(_named)
_IF_HELD = update(LeaseRow).where(
    _named, col(LeaseRow.token) == bindparam("held"), col(LeaseRow.holder) == bindparam("by")
)


class Leases(Repository):
    def take(self, name: str, holder: str) -> Lease | None:
        """None while someone else holds it."""
        ours = {"holder": holder, "expires_at": now() + LEASE}
        if self._write(_TAKE, {"lease": name, "now": now(), **ours}):
            token = self._session.connection().execute(_TOKEN, {"lease": name}).scalar_one()
            return Lease(name, token, holder)
        if self._insert_new(LeaseRow, name=name, token=1, **ours):
            return Lease(name, 1, holder)
        return None

    def renew(self, lease: Lease) -> None:
        """Raises `StaleError` if another has taken the lease over."""
        self._if_held(lease, expires_at=now() + LEASE)

    def release(self, lease: Lease) -> None:
        """Raises `StaleError` if another has taken it over, which undoes the whole transaction."""
        self._if_held(lease, expires_at=now(), holder=_NOBODY)

    def holders(self) -> list[str]:
        query = select(LeaseRow.holder).where(LeaseRow.holder > _NOBODY).distinct()
        return list(self._session.exec(query))

    def release_all(self, holder: str) -> None:
        theirs = update(LeaseRow).filter_by(holder=holder)
        self._write(theirs.values(expires_at=now(), holder=_NOBODY))

    def prune(self, before: datetime) -> int:
        return self._write(delete(LeaseRow).where(col(LeaseRow.expires_at) < before))

    def _if_held(self, lease: Lease, **values: object) -> None:
        which = {"lease": lease.name, "held": lease.token, "by": lease.holder}
        if not self._write(_IF_HELD, which | values):
            raise StaleError(lease.name)
