"""How people name a public body and the government that it belongs to."""

from gipa.interview.lexicon import Lexicon
from gipa.request import Jurisdiction

JURISDICTIONS: dict[Jurisdiction, Lexicon] = {
    "nsw": Lexicon("nsw, new south wales"),
    "vic": Lexicon("vic, victoria, victorian"),
    "federal": Lexicon("commonwealth, cth, cwlth, federal, persemakmuran, australian government"),
}
ANY_JURISDICTION = JURISDICTIONS["nsw"] | JURISDICTIONS["vic"] | JURISDICTIONS["federal"]
# These settle it only in answer to the question, or inside a body's name.
HINTS: dict[Jurisdiction, Lexicon] = {
    "nsw": Lexicon("sydney, gipa"),
    "vic": Lexicon("melbourne"),
    "federal": Lexicon("australian, national, nasional, pusat, canberra, feds, fed, australia"),
}
GIPA = Lexicon("gipa, government information [<open>] public access")
ELSEWHERE = Lexicon("""
    queensland, qld, (western|south|west) (australia|australian), tasmania, tasmanian, tas, wa, sa,
    nt, northern territory, australian capital territory,
    act (government|health|policing|education), brisbane, gold coast, sunshine coast, cairns,
    townsville, toowoomba, ipswich, logan, moreton bay, noosa, perth, fremantle, adelaide, hobart,
    launceston, darwin, alice springs, new zealand, nz, auckland, uk, united (kingdom|states), usa,
    canada, singapore, malaysia, indonesia, indonesian, jakarta, dki, jawa, bali, surabaya, bandung,
    ri, australia (barat|selatan), bupati, kabupaten, pemprov, pemkab, provinsi, kecamatan,
    yogyakarta, sumatera, kalimantan, sulawesi, papua, medan, makassar, semarang, england, london,
    scotland, ireland, california, otago, redland, mackay, rockhampton, bundaberg, joondalup,
    stirling, onkaparinga
""")
BODY = Lexicon("""
    department, ministry, council, shire, city of, university, authority, commission, agency,
    office, service, services, police, board, corporation, district, hospital, tribunal, court,
    bureau, trust, institute, regulator, ombudsman, commissioner, health, minister, museum, tafe,
    administration, government, kementerian, dinas, badan, dewan, kepolisian, polisi, komisi,
    kantor, pemerintah
""")
# With capitals, these make a body's name of words that could otherwise be a person's.
UNDERTAKING = Lexicon("""
    hydro, trams, trains, rail, buses, ferries, airport, port, harbour, school, college, library,
    gallery, zoo, zoos, gardens, cemeteries, catchment, ambulance, fire, rescue, protection, prison,
    centre, theatre, stadium, forests, homes, registry, inspectorate, panel, fund, group, limited,
    ltd, aid, network, irrigation
""")
BEFORE_AGENCY = Lexicon("""
    the, [it's|they're|they are|records are] (held by|with|at), from, to, with, at, for, ke, kepada,
    dari, di, untuk, pihak, i (want|need) [to ask|records from], i'm (asking|after), ask, saya, mau,
    ingin, minta, ada di, yang pegang, [the] records are (with|at|held by), i believe, my local,
    local, what about
""")
ADDRESSED_TO = Lexicon("""
    (request|application|gipa|foi|apply|applying|it|one|letter|act) (to|with|for|against|from|on),
    (held|kept) by, ask, asking, gipa, foi, at, (records|documents|information) from, ditujukan,
    (request|permohonan|gipa|foi|informasi|mengajukan|surat|ditujukan|baru|lagi) (ke|kepada|untuk),
    (dipegang|disimpan|dimiliki) [oleh], (dokumen|data|informasi) dari, di
""")
POINTS_AT = Lexicon("to, from, with, for, by, ke, kepada, dari, untuk, it's, is, be, jadi")
ASKED_BEFORE = Lexicon("""
    (already|previously|earlier|also) (asked|applied to|applied with|tried|requested this from),
    (i|we|i've|we've) (asked|applied to|tried),
    (already|previously) (sent|made|lodged) (it|this|one) to,
    (sudah|pernah|sebelumnya) [pernah] (minta|meminta|mengajukan|tanya) (ke|kepada)
""")
# Leaving these out lets "Education Department" find "Department of Education".
IGNORED_IN_NAMES = {
    "the",
    "of",
    "for",
    "and",
    "dan",
    "in",
    "di",
    "<s>",
    "<comma>",
    "<open>",
    "<close>",
    "<symbol>",
}
SAME_IN_NAMES = {
    "victorian": "victoria",
    "vic": "victoria",
    "cth": "commonwealth",
    "federal": "commonwealth",
    "polisi": "police",
    "kepolisian": "police",
    "cops": "police",
    "kementerian": "department",
    "dinas": "department",
    "pendidikan": "education",
    "kesehatan": "health",
    "pertahanan": "defence",
    "defense": "defence",
    "keuangan": "finance",
    "transportasi": "transport",
    "perhubungan": "transport",
    "pertanian": "agriculture",
    "premiers": "premier",
}
COUNCIL_WORDS = {"council", "shire", "city", "borough", "municipality", "dewan", "kota", "pemkot"}
COUNCIL_KINDS = {"regional", "municipal", "rural", "local"}
