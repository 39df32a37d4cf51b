import pytest

from benchmarks.cluster.faults import judge_chat
from benchmarks.cluster.script import conversation

SCRIPT = conversation(1, 4)
ASKED = [line.text for line in SCRIPT]


@pytest.mark.parametrize(
    ("stored", "heard", "verdict"),
    [
        (ASKED, "Noted T1000 Noted T1002", {}),
        (ASKED, "Noted T1000 T1002", {"Lost": 1}),
        (ASKED[:3], "Noted T1000 Noted T1002", {"Lost": 1}),
        (ASKED, "Noted Noted T1000 T1002", {"Out of order": 1}),
        (ASKED[::-1], "Noted T1000 Noted T1002", {"Out of order": 1}),
        (ASKED, "Noted T1000 T1000 Noted T1002", {"Replies sent again": 1}),
        (ASKED, "Noted T1000 Noted Sorry", {"Lost": 1, "Wrong replies": 1}),
    ],
)
def test_the_judge_sees_each_kind_of_fault(stored, heard, verdict):
    assert +judge_chat(SCRIPT, stored, heard.split()) == verdict
