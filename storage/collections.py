"""`collections`: named groups of documents, each private or public."""

from sqlalchemy import delete, update
from sqlmodel import Field, SQLModel, select

from config.errors import InputError
from storage.columns import Key
from storage.repository import Repository

DEFAULT_COLLECTION = "compliance_docs"
# Begins the name of a collection of files that were sent into one conversation.
UPLOAD_PREFIX = "upload:"
_LONGEST_NAME = 100


class Collection(SQLModel, table=True):
    __tablename__ = "collections"

    name: str = Field(sa_type=Key, primary_key=True)
    public: bool


# Every turn runs this, so it is built once.
_ALL = select(Collection.name, Collection.public).order_by(Collection.name)


class Collections(Repository):
    def ensure(self, name: str, public: bool = False) -> None:
        """Create a collection, private unless `public`. This never makes one private again."""
        if not 0 < len(name.strip()) == len(name) <= _LONGEST_NAME:
            raise InputError(
                f"a collection's name has 1 to {_LONGEST_NAME} characters, with no space around it"
            )
        self._insert_new(Collection, name=name, public=public)
        if public:
            self.set_public(name, True)

    def set_public(self, name: str, public: bool) -> bool:
        """False if there is none of that name. Files sent into a conversation never open up."""
        if name.startswith(UPLOAD_PREFIX):
            return False
        return self._write(update(Collection).filter_by(name=name).values(public=public)) == 1

    def all(self) -> dict[str, bool]:
        """Whether each is public, by name."""
        return dict(self._session.exec(_ALL).all())

    def private(self) -> list[str]:
        """Those that members read, and guests do not."""
        closed = (name for name, public in self.all().items() if not public)
        return [name for name in closed if not name.startswith(UPLOAD_PREFIX)]

    def remove(self, name: str) -> None:
        self._write(delete(Collection).filter_by(name=name))
