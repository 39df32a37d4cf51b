"""Words that, beside a document's number, ask about the document itself and not about a topic."""

_FOR_TEXT = """
    atur ayat berbunyi bunyi diatur dimaksud huruf isi isinya jelaskan maksud membahas mengatur
    mengenai pasal ringkasan tampilkan
    article clause contain cover describe explain regulate say section show summarise summarize
    summary tell
"""
_FOR_STATUS = """
    berlaku belum dicabut diganti digantikan diubah direvisi kini mencabut mengganti menggantikan
    mengubah peraturan pernah perubahan sekarang status statusnya
    amended amendments amends applicable apply changed current currently effect force now
    regulation repealed replaced replaces revoked revokes still superseded today valid
"""

ASKING_FOR_TEXT = frozenset(_FOR_TEXT.split())
ASKING_FOR_STATUS = frozenset(_FOR_STATUS.split())
