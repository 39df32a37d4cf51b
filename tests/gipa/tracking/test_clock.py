from datetime import date

from tests.gipa.samples import Person, drafted, lodged


def test_lodging_starts_every_clock():
    person = Person(drafted())
    reply = person.says("I lodged it on 22 March", "2027-03-25")
    assert "Decision due: Wednesday 21 April 2027" in reply.text
    assert person.dates() == {
        "acknowledgement": "2027-03-31",
        "decision": "2027-04-21",
        "internal": "2027-05-20",
        "commissioner": "2027-06-18",
        "tribunal": "2027-06-18",
    }


def test_an_unpaid_application_has_no_decision_date_until_the_fee_is_paid():
    person = Person(drafted(concessions=["pensioner"]))
    assert "$30" in person.says("I lodged it today but haven't paid the fee").text
    assert person.dates() == {}
    person.says("I paid the $30 on 8 February", "2027-02-10")
    assert person.dates()["decision"] == "2027-03-08"


def test_victoria_counts_from_the_fee_and_not_from_sending():
    person = Person(drafted("vic"))
    person.says("Sent 2027-02-01, fee received 2027-02-04", "2027-02-05")
    assert person.dates()["decision"] == "2027-03-09"


def test_a_victorian_hardship_request_waits_for_the_waiver():
    person = lodged("vic", concessions=["hardship"])
    assert person.dates() == {}
    person.says("They waived the fee today", "2027-02-04")
    assert person.dates()["decision"] == "2027-03-09"


def test_an_informal_request_and_a_saved_draft_start_no_clock():
    person = Person(drafted())
    assert "no statutory deadline" in person.says("I asked them informally on 3 January").text
    reply = person.says("Save it, I'll read it tomorrow.", saves_drafts=True)
    assert "nothing has been sent and no clock is running" in reply.text
    assert (reply.draft, person.dates(), person.application.next_reminder()) == (None, {}, None)


def test_a_commonwealth_office_keeps_its_own_holidays():
    person = lodged("federal", on="2018-02-09")
    assert person.dates()["decision"] == "2018-03-13"
    person.says("the office is in Sydney", "2018-02-09")
    assert person.dates()["decision"] == "2018-03-12"


def test_a_victorian_council_that_wants_its_form_is_answered():
    person = lodged("vic")
    reply = person.says("Council says I must resubmit on its form.", "2027-02-03")
    for needed in (
        "Standards 2.1 and 2.3",
        "how to pay the application fee of $34.50",
        "not started",
    ):
        assert needed in reply.text
    person.says("yes", "2027-02-03")
    assert "decision" not in person.dates()


def test_a_scope_notice_pauses_the_clock_and_sets_the_applicants_own_deadline():
    person = lodged("federal", on="2023-05-06")
    assert person.dates()["decision"] == "2023-06-05"
    reply = person.confirms("They sent a s 24AB notice on 1 June", "2023-06-02")
    assert "taken to be withdrawn" in reply.text
    assert person.dates() == {"answer_consultation": "2023-06-15"}
    person.says("I answered today", "2023-06-08")
    assert person.dates()["decision"] == "2023-06-13"


def test_a_notice_cannot_lengthen_the_time_that_the_act_allows_for_an_answer():
    person = lodged("federal")
    person.confirms(
        "I intend to refuse your FOI request. Please reply by 30 March 2027.", "2027-02-10"
    )
    assert person.dates() == {"answer_consultation": "2027-02-24"}


def test_contesting_a_charge_meets_the_deadline_but_leaves_the_clock_stopped():
    person = lodged("federal")
    person.confirms("They sent a charge notice", "2027-02-10")
    assert person.dates() == {"answer_charge": "2027-03-12"}
    person.says("I contested the charge today", "2027-02-12")
    assert person.dates() == {}
    person.says("I paid today", "2027-02-16")
    assert person.dates()["decision"] == "2027-03-10"


def test_a_victorian_deposit_is_never_overdue_and_restarts_the_clock():
    person = lodged("vic")
    person.confirms("They asked for a deposit", "2027-02-10")
    assert not person.application.timeline().is_overdue(date(2028, 1, 1))
    person.says("I paid the deposit on 22 February", "2027-02-23")
    assert person.dates()["decision"] == "2027-03-24"


def test_in_nsw_a_deposit_stops_the_clock_and_a_bare_estimate_does_not():
    person = lodged()
    person.confirms("They sent a cost estimate", "2027-02-08")
    assert person.dates()["decision"] == "2027-03-01"
    person.confirms("They want a $300 deposit", "2027-02-10")
    person.says("I answered today", "2027-02-11")
    assert person.dates() == {"answer_charge": "2027-03-10"}
    person.says("uang mukanya sudah saya bayar hari ini", "2027-02-17")
    assert person.dates()["decision"] == "2027-03-08"


def test_an_extension_counts_in_the_unit_it_was_given_in():
    working, weeks = lodged(), lodged()
    working.confirms("They extended it by 10 working days for consultation", "2027-02-20")
    weeks.confirms("They extended it by three weeks", "2027-02-20")
    assert (working.dates()["decision"], weeks.dates()["decision"]) == ("2027-03-15", "2027-03-22")


def test_the_agencys_own_date_is_accepted_and_the_difference_shown():
    person = lodged()
    reply = person.confirms("They extended it by 10 working days, to 17 March", "2027-02-20")
    assert "17 March 2027 (the agency's date; by the act's count it is 15 March 2027)" in reply.text
    assert person.dates()["internal"] == "2027-04-14"


def test_an_extension_after_time_ran_out_is_not_counted():
    person = lodged("vic")
    reply = person.confirms("They extended it by 15 days on 10 March", "2027-03-11")
    assert "after time had run out" in reply.text
    assert person.dates()["decision"] == "2027-03-03"


def test_a_decision_starts_the_review_periods_and_a_review_ends_them():
    person = lodged("federal")
    person.confirms("They refused my request today", "2027-03-01")
    assert person.dates() == {"internal": "2027-03-31", "commissioner": "2027-04-30"}
    person.says("I applied for internal review today", "2027-03-10")
    assert person.dates() == {"review_decision": "2027-04-09"}
    person.confirms("They refused it again today", "2027-04-01")
    assert person.dates() == {"commissioner": "2027-05-31"}


def test_a_complaint_does_not_end_the_time_for_review():
    person = lodged("federal")
    person.says("I complained to the OAIC today", "2027-03-10")
    assert person.dates()["commissioner"] == "2027-05-02"


def test_a_mistake_is_corrected_or_undone():
    person = lodged("federal")
    person.says("Actually they received it on 3 February", "2027-02-05")
    assert person.dates()["decision"] == "2027-03-05"
    person.says("undo", "2027-02-05")
    assert person.dates()["decision"] == "2027-03-03"


def test_a_missing_day_is_asked_for_and_an_impossible_one_refused():
    person = Person(drafted("federal"))
    assert "no such day" in person.says("I lodged it on 30 February", "2027-03-05").text
    assert person.says("I've lodged it", "2027-02-02").choices == ("Today", "Yesterday")
    assert person.dates() == {}
    person.says("Yesterday", "2027-02-02")
    assert person.dates()["decision"] == "2027-03-03"


def test_sending_a_later_letter_is_not_lodging_again():
    person = lodged("federal")
    person.says("Draft a follow-up", "2027-02-16")
    assert "moves no date" in person.says("I sent it today", "2027-02-16").text
    person.confirms("They sent a consultation notice", "2027-02-18")
    person.says("sudah saya kirim hari ini", "2027-02-19")
    assert person.dates()["decision"] == "2027-03-05"
    person.says("Draft a review application", "2027-03-10")
    assert "Under review since 10 March" in person.says("I lodged it today", "2027-03-10").text


def test_a_late_payment_does_not_move_the_start():
    person = lodged()
    person.confirms("They acknowledged it", "2027-02-03")
    person.says("I paid today", "2027-02-20")
    assert person.dates()["decision"] == "2027-03-01"


def test_a_letter_that_rests_on_a_provisional_date_comes_with_a_warning():
    assert "provisional" in lodged(on="2027-12-06").says("Draft a follow-up", "2028-01-10").text
