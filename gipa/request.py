"""What an applicant asks for. Every field is optional until the interview has filled it."""

from datetime import date
from typing import Literal

from pydantic import BaseModel

Jurisdiction = Literal["nsw", "federal", "vic"]
ApplicantType = Literal["individual", "nonprofit", "journalist", "student", "other"]
Direction = Literal["sender", "receiver", "both"]
Concession = Literal["pensioner", "full_time_student", "hardship", "own_information"]


class Target(BaseModel):
    name: str
    role: str | None = None
    direction: Direction = "both"


class Request(BaseModel):
    jurisdiction: Jurisdiction | None = None
    agency_name: str | None = None
    agency_email: str | None = None
    applicant_name: str | None = None
    applicant_contact: str | None = None
    applicant_type: ApplicantType | None = None
    applicant_organization: str | None = None
    charity_status: str | None = None
    public_interest_justification: str | None = None
    start_date: date | None = None
    end_date: date | None = None
    targets: list[Target] = []
    # Items are joined by AND; a list holds alternatives.
    keywords: list[str | list[str]] = []
    records: str | None = None
    concessions: list[Concession] = []
    previous_agencies: list[str] = []
