"""When two sentences conflict, and when they agree or speak of different things."""

import pytest

from agents.aggregator.disagreement import relate
from agents.aggregator.extraction import plain_evidence
from agents.checking.meaning import Meaning
from agents.checking.statements import statements
from tests.agents.turns import make_hit

# The question, the two sentences, and whether they conflict.
IN_EDITIONS = """
What is the rate? | The rate is 72 cents. | The rate was raised from 72 cents to 88 cents. | yes
Who approves travel? | The manager approves travel. | Travel is approved by the Treasurer. | yes
How often is it reviewed? | It is reviewed annually. | It is reviewed quarterly. | yes
May I use my phone? | Staff may use personal phones. | Staff use only company phones. | yes
Is a tie required? | A tie is required. | A tie is optional. | yes
Berapa cuti? | Mulai 2022, cuti adalah 12 hari. | Mulai 2025, cuti adalah 12 hari. | no
Berapa batasnya? | Batasnya tidak boleh melebihi Rp5.000.000. | Batasnya maksimal Rp5 juta. | no
Apakah helm wajib? | Helm wajib dipakai di proyek. | Dilarang masuk proyek tanpa helm. | no
How many staff? | We had 120 staff in 2021. | We had 165 staff in 2023. | no
Can I use the wifi? | Visitors may use the guest wifi. | Visitors must not use the staff wifi. | no
Can I borrow a laptop? | Students may borrow laptops. | Visitors may not borrow laptops. | no
"""


@pytest.mark.parametrize("case", IN_EDITIONS.strip().split("\n"))
def test_sentences_of_two_editions(stores, case):
    question, *sentences, conflicts = case.split(" | ")
    one, other = (plain_evidence(statements(make_hit(text))[0]) for text in sentences)
    relation = relate(question, one, other, Meaning(stores[1].models), kin=True)
    assert (relation == "disagree") == (conflicts == "yes")
