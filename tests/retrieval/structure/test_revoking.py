"""Calling a rule revoked is grave, so only the words that end it may do so."""

import pytest

from tests.retrieval.samples import by_locator, read

ENDED = "dicabut dan dinyatakan tidak berlaku."


def changes(provision):
    facts = read("a.txt", f"Pasal 9\n{provision}")[0]
    return [[(r.title, r.provisions) for r in each] for each in (facts.amends, facts.revokes)]


@pytest.mark.parametrize(
    "provision",
    [
        "Pemegang izin yang melanggar UU 7/2014 dicabut izinnya.",
        "Izin menurut daftar dalam PP 3/2010 dapat dicabut.",
        "PP 3/2010 berlaku sepanjang belum diganti atau dicabut.",
        f"Semua peraturan pelaksanaan dari:\na. PP 3/2010; dan\nb. PP 4/2011,\n{ENDED}",
    ],
)
def test_a_regulation_that_is_only_cited_still_stands(provision):
    assert changes(provision) == [[], []]


@pytest.mark.parametrize(
    "provision",
    [
        f"Ketentuan mengenai cuti dalam PP 3/2010 tentang Pegawai {ENDED}",
        f"PP 3/2010 tentang Pegawai, sepanjang mengatur mengenai cuti, {ENDED}",
    ],
)
def test_a_regulation_that_is_ended_on_one_subject_is_amended(provision):
    assert changes(provision) == [[("PP 3/2010", [])], []]


@pytest.mark.parametrize(("ended", "provisions"), [("Pasal 7 PP", ["Pasal 7"]), ("PP", [])])
def test_an_amendment_falls_as_far_as_its_parent(ended, provisions):
    provision = f"{ended} 3/2010 sebagaimana telah diubah dengan PP 8/2012 dicabut seluruhnya."
    assert changes(provision) == [[], [("PP 3/2010", provisions), ("PP 8/2012", provisions)]]


def test_each_item_of_a_list_may_have_its_own_fate():
    provision = f"Sejak saat ini:\na. PP 3/2010 {ENDED[:-1]}; dan\nb. izin lama dapat dicabut."
    assert changes(provision) == [[], [("PP 3/2010", [])]]


def test_an_amendment_is_understood_through_a_converters_slips():
    text = (
        "Menimbang\n\nPERATURAN PEMERINTAH\n\nNOMOR 8 TAHUN 2012\n\nTENTANG\n\n"
        "PERUBAHAN ATAS PP 3/2010\n\nPasal I\n\n"
        "1. Di antara angka 1 dan angka 2 Pasal 1 disisipkan angka 1a, sebagai berikut:\n\n"
        "Pasal I\n\nPegawai adalah pekerja.\n\n2. Pasal 4O dihapus."
    )
    facts = read("a.txt", text)[0]
    assert (facts.number, facts.amends[0].provisions) == ("PP 8/2012", ["Pasal 1", "Pasal 40"])
    assert by_locator("a.txt", text)["Pasal 1"] == "Pegawai adalah pekerja."
