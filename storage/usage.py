"""`token_usage`: the model's tokens, by day."""

import datetime

from sqlalchemy import BigInteger, update
from sqlmodel import Field, SQLModel, col

from storage.repository import Repository


class DayUsage(SQLModel, table=True):
    __tablename__ = "token_usage"

    day: datetime.date = Field(primary_key=True)
    input_tokens: int = Field(sa_type=BigInteger)
    output_tokens: int = Field(sa_type=BigInteger)


class Usage(Repository):
    def add(self, day: datetime.date, input_tokens: int, output_tokens: int) -> None:
        more = update(DayUsage).filter_by(day=day)
        more = more.values(
            input_tokens=col(DayUsage.input_tokens) + input_tokens,
            output_tokens=col(DayUsage.output_tokens) + output_tokens,
        )
        if not self._write(more):
            self._insert_new(DayUsage, day=day, input_tokens=0, output_tokens=0)
            self._write(more)

    def total(self, day: datetime.date) -> int:
        usage = self._session.get(DayUsage, day, populate_existing=True)
        return usage.input_tokens + usage.output_tokens if usage else 0
