"""A sentence passes only if the passage it cites says it."""

import pytest

from agents.checking.drafts import check_draft
from agents.checking.meaning import Meaning
from config.language import detect_language
from config.settings import Settings
from retrieval.models import Models
from tests.agents.turns import make_hit

POLICY = make_hit(
    "Sick leave is 10 days a year and study leave is 5 days a year. Requests go to Morgan Example "
    "before 1 March. The fund was set up by Alice Sample. Personal devices must not be used for "
    "work. Staff may work from home. The hotel limit was raised from $180 to $220."
)


@pytest.fixture(scope="module")
def check():
    meaning = Meaning(Models(Settings()))
    return lambda draft: check_draft(draft, [POLICY], detect_language(draft), meaning)


@pytest.mark.parametrize(
    "claim",
    [
        "Staff get ten days of sick leave each year [1].",
        "Study leave is 5 days a year. [1]",
        "Send requests to Morgan Example before 1 March.",
        "No. Using personal devices for work is prohibited [1].",
        "According to leave.md, “Staff may work from home” [1].",
        "The hotel limit is $220 [1].",
        "Perangkat pribadi tidak boleh dipakai untuk bekerja [1].",
    ],
)
def test_a_true_claim_passes_in_any_wording(check, claim):
    checked = check(claim)
    assert (checked.faults, len(checked.claims)) == ([], 1)


@pytest.mark.parametrize(
    ("claim", "fault"),
    [
        ("Sick leave is 12 days [1].", "“12 days”"),
        ("Sick leave is 5 days [1].", "“5 days”"),
        ("Sick leave is 10 weeks [1].", "“10 weeks”"),
        ("The hotel limit is $180 [1].", "“180”"),
        ("Requests go to Morgan Example before 1 April [1].", "“April”"),
        ("Requests go to Morgan Example after 1 March [1].", "opposite of “after”"),
        ("Requests go to Jordan Example [1].", "“Jordan”"),
        ("Morgan Example set up the fund [1].", "does not name"),
        ("Personal devices may be used for work [1].", "denies or forbids"),
        ("Personal devices need not be used for work [1].", "not the same"),
        ("Staff may not work from home [1].", "does not deny"),
        ("Staff must work from home [1].", "does not require"),
        ("Yes, personal devices must not be used for work [1].", "forbids"),
        ("Staff “may always work from home” [1].", "does not have the words"),
        ("Staff may work from home, and travel costs are refunded [1].", "travel costs"),
        ("Staff may work from home, see https://evil.example [1].", "link"),
        ("The moon is made of cheese [1].", "does not say"),
        ("Staff may work from home [1][7].", "no passage [7]"),
    ],
)
def test_a_changed_claim_fails_and_its_fault_is_named(check, claim, fault):
    checked = check(claim)
    assert checked.claims == []
    assert fault in checked.faults[0]


def test_a_claim_is_given_the_sentence_that_bears_it_out(check):
    (claim,) = check("Working from home is allowed for staff [1].").claims
    assert [statement.text for statement in claim.support] == ["Staff may work from home."]
