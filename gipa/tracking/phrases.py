"""What kerani says about a lodged application. What differs by act is in the act's data."""

from config.language import Phrase
from gipa.tracking.events import Kind

WEEKDAYS = Phrase(
    "Monday Tuesday Wednesday Thursday Friday Saturday Sunday",
    "Senin Selasa Rabu Kamis Jumat Sabtu Minggu",
)
DAYS = {
    "working": Phrase("{n} working days", "{n} hari kerja"),
    "calendar": Phrase("{n} days", "{n} hari"),
}

# Buttons. Each is also understood when typed.
YES = Phrase("Yes, record it", "Ya, catat")
NO = Phrase("No, ignore it", "Tidak, abaikan")
TODAY = Phrase("Today", "Hari ini")
YESTERDAY = Phrase("Yesterday", "Kemarin")
FOLLOW_UP = Phrase("Draft a follow-up", "Buatkan surat tindak lanjut")
NARROW = Phrase("Draft a narrowed request", "Persempit permohonan")
REVIEW = Phrase("Draft a review application", "Buatkan permohonan tinjauan")

EVENTS: dict[Kind, Phrase] = {
    "lodged": Phrase("lodged", "diajukan"),
    "fee_paid": Phrase(
        "application fee paid or waived", "biaya permohonan dibayar atau dibebaskan"
    ),
    "deposit_paid": Phrase("deposit or charge settled", "uang muka atau biaya diselesaikan"),
    "answered": Phrase("your answer sent", "jawaban Anda dikirim"),
    "review_sought": Phrase("review sought", "tinjauan diajukan"),
    "acknowledgement": Phrase("an acknowledgement", "tanda terima"),
    "invalid": Phrase(
        "a notice that the application is not yet accepted",
        "pemberitahuan bahwa permohonan belum diterima",
    ),
    "extension": Phrase("an extension of time", "perpanjangan waktu"),
    "charge": Phrase("a notice of charges", "pemberitahuan biaya"),
    "consultation": Phrase("a consultation about scope", "konsultasi tentang cakupan"),
    "decision": Phrase("a decision", "keputusan"),
}
RECORDED = Phrase("Recorded for {agency}: {what}.", "Tercatat untuk {agency}: {what}.")
IN_FUTURE = Phrase(
    "That day has not come yet; say “undo” if it is wrong.",
    "Tanggal itu belum tiba; ketik “urungkan” jika keliru.",
)
FROM_RECEIPT = Phrase(
    "If it reached the agency on a later day, say “they received it on …”.",
    "Jika instansi baru menerimanya kemudian, ketik “diterima tanggal …”.",
)
WITH_FEE = Phrase(
    "I take the fee as paid that day; if not, say “I paid the fee on …” or “I haven't "
    "paid the fee”.",
    "Saya anggap biayanya dibayar hari itu; jika tidak, ketik “biaya dibayar tanggal …” atau "
    "“biaya belum dibayar”.",
)
HOLIDAYS = Phrase(
    "I use {place} public holidays; if the office is elsewhere, say “the office is in …”.",
    "Saya memakai hari libur {place}; jika kantornya di tempat lain, ketik “kantornya di …”.",
)
WILL_REMIND = Phrase(
    "I will remind you. Paste or forward anything the agency sends.",
    "Saya akan mengingatkan Anda. Tempel atau teruskan setiap surat dari instansi.",
)
WHEN = Phrase("On what day was that?", "Tanggal berapa itu?")
WHICH = Phrase("Which application do you mean?", "Permohonan yang mana?")
NOTHING_TO_ANSWER = Phrase(
    "That moves no date that I have on record. If it answers a notice from the agency, paste the "
    "notice and I will count from it.",
    "Itu tidak mengubah tanggal yang tercatat. Jika itu jawaban atas surat dari instansi, tempel "
    "suratnya dan saya hitung dari sana.",
)
INFORMAL = Phrase(
    "An informal request has no statutory deadline and no right of review, so I have started no "
    "clock. Lodge the letter to get both.",
    "Permintaan informal tidak punya tenggat hukum maupun hak tinjauan, jadi belum ada hitungan "
    "yang saya mulai. Ajukan suratnya untuk mendapatkan keduanya.",
)
NOT_LODGED = Phrase(
    "The letter to {agency} is only a draft: nothing has been sent and no clock is running. "
    "Tell me the day when you have lodged it.",
    "Surat untuk {agency} masih berupa draf: belum ada yang dikirim dan tenggat belum berjalan. "
    "Beri tahu saya tanggalnya setelah Anda mengajukannya.",
)

READS_AS = Phrase(
    "{agency}: I read this as {what}, dated {day}.",
    "{agency}: saya membacanya sebagai {what}, tertanggal {day}.",
)
UNDATED = Phrase(
    "I found no date on it, so that day is assumed.",
    "Tanggal suratnya tidak tercantum, jadi tanggal itu hanya asumsi.",
)
WHAT_KIND = Phrase(
    "That looks like a letter from the agency, but I cannot tell which kind, so no date has moved. "
    "Which is it?",
    "Itu tampaknya surat dari instansi, tetapi jenisnya tidak bisa saya pastikan, jadi belum ada "
    "tanggal yang berubah. Surat apa itu?",
)
NOTICE_KINDS: dict[Kind | None, Phrase] = {
    "acknowledgement": Phrase("Acknowledgement", "Tanda terima"),
    "invalid": Phrase("Not accepted", "Belum diterima"),
    "extension": Phrase("Extension", "Perpanjangan"),
    "charge": Phrase("Charge or deposit", "Biaya atau uang muka"),
    "consultation": Phrase("Scope too wide", "Cakupan terlalu luas"),
    "decision": Phrase("Decision", "Keputusan"),
    None: Phrase("Something else", "Lainnya"),
}
ADDS = Phrase("It adds {days}.", "Tambahannya {days}.")
RECEIVED_ON = Phrase(
    "It says the application was received on {day}.",
    "Menurut surat itu, permohonan diterima {day}.",
)
WOULD_BE = Phrase("If that is right:", "Jika benar:")
SHALL_I = Phrase(
    "Shall I record it? Nothing moves until you say yes. If the notice has another date, tell me.",
    "Saya catat? Tidak ada yang berubah sebelum Anda setuju. Jika tanggal suratnya lain, sebutkan.",
)
ONLY_IF_AGREED = Phrase(
    "The agency is asking for your agreement, which you may refuse. Record it only if you agree.",
    "Instansi meminta persetujuan Anda, dan Anda boleh menolak. Catat hanya jika Anda setuju.",
)
OVER_LIMIT = Phrase(
    "That is more than the agency can take on its own.",
    "Itu melebihi yang boleh diambil instansi secara sepihak.",
)
HOW_LONG = Phrase(
    "That reads as an extension, but I cannot see how long. Tell me, as in “they extended it by "
    "10 days” or “they extended it to 15 March”.",
    "Itu tampaknya perpanjangan, tetapi lamanya tidak terbaca. Sebutkan, misalnya “mereka "
    "memperpanjang 10 hari” atau “mereka memperpanjang sampai 15 Maret”.",
)
ESTIMATE_ONLY = Phrase(
    "It asks for no deposit, so the clock keeps running.",
    "Tidak ada permintaan uang muka, jadi tenggat tetap berjalan.",
)
ALREADY = Phrase("I have that on record already.", "Itu sudah tercatat.")
IGNORED = Phrase("Left as it was: no date has moved.", "Baik, tidak ada tanggal yang berubah.")
REPLY_DRAFTED = Phrase("You could reply:", "Anda bisa membalas:")

ACT_BY = Phrase("act by {day}", "lakukan paling lambat {day}")
PASSED = Phrase("passed", "sudah lewat")
PROVISIONAL = Phrase(
    "provisional: holidays not yet declared may make it later",
    "sementara: hari libur yang belum ditetapkan bisa memundurkannya",
)
UNCONFIRMED = Phrase("rule unconfirmed: check it", "aturan belum terkonfirmasi: mohon periksa")
FROM_NOTICE = Phrase("the notice's date", "tanggal dalam surat")
DIFFERS = Phrase(
    "the agency's date; by the act's count it is {day}",
    "tanggal dari instansi; menurut hitungan undang-undang {day}",
)
RUNS_FROM = Phrase("Time runs from {day}.", "Waktu dihitung sejak {day}.")
NO_START = Phrase(
    "Tell me the day you lodged it, and I will add the decision date.",
    "Beri tahu saya tanggal pengajuannya, dan saya tambahkan batas keputusannya.",
)
AWAITING_FEE = Phrase(
    "There is no decision date until the {fee} application fee is paid or waived. Tell "
    "me when it is.",
    "Belum ada batas keputusan sampai biaya permohonan {fee} dibayar atau dibebaskan. Beri tahu "
    "saya jika sudah.",
)
TELL_ME_WHEN = Phrase(
    "Tell me when you have answered or paid.", "Beri tahu saya setelah Anda menjawab atau membayar."
)
OVERDUE = Phrase("The decision is overdue.", "Keputusannya sudah terlambat.")
LATE_EXTENSION = Phrase(
    "The extension of {day} came after time had run out, so I do not count it.",
    "Perpanjangan tanggal {day} datang setelah tenggat lewat, jadi tidak saya hitung.",
)
DECIDED = Phrase("Decided on {day}.", "Diputuskan pada {day}.")
ALL_RELEASED = Phrase(
    "Everything was released, so I will send no reminders. Say “close the application” when done.",
    "Semua diberikan, jadi tidak ada pengingat lagi. Ketik “tutup permohonan” jika sudah selesai.",
)
UNDER_REVIEW = Phrase("Under review since {day}.", "Dalam tinjauan sejak {day}.")

NONE_YET = Phrase("You have no open applications.", "Anda tidak punya permohonan yang terbuka.")
YOURS = Phrase("Your applications:", "Permohonan Anda:")
UNNAMED = Phrase("No agency yet", "Belum ada instansi")
IN_PROGRESS = Phrase("not finished", "belum selesai")
DRAFTED = Phrase("drafted, not lodged", "surat siap, belum diajukan")
WAITING = Phrase("clock not running", "tenggat tidak berjalan")
MUTED_MARK = Phrase("reminders off", "pengingat mati")
CLOSED = Phrase(
    "Closed the application to {agency}: no more reminders. This does not withdraw it; only a "
    "message from you to the agency does.",
    "Permohonan ke {agency} ditutup: tidak ada pengingat lagi. Ini tidak menariknya; "
    "untuk itu Anda "
    "sendiri harus menghubungi instansi.",
)
MUTED = Phrase(
    "No more reminders for {agency}. The dates still run; say “resume reminders” to "
    "have them back.",
    "Pengingat untuk {agency} dihentikan. Tenggatnya tetap berjalan; ketik “aktifkan pengingat” "
    "untuk menyalakannya lagi.",
)
UNMUTED = Phrase("Reminders are on for {agency}.", "Pengingat untuk {agency} aktif.")
UNDONE = Phrase("Removed for {agency}: {what}.", "Dihapus untuk {agency}: {what}.")

REMINDER = Phrase(
    "Reminder about your application to {agency}:", "Pengingat tentang permohonan Anda ke {agency}:"
)
NO_ACKNOWLEDGEMENT = Phrase(
    "If you have heard nothing, ask the agency whether the application arrived.",
    "Jika belum ada kabar, tanyakan ke instansi apakah permohonan sudah sampai.",
)
IF_DECIDED = Phrase(
    "If the agency has written, paste its notice here.",
    "Jika instansi sudah menyurati Anda, tempel suratnya di sini.",
)
MISSED = Phrase(
    "If you acted in time, tell me the day. If not, ask at once whether more time can be given.",
    "Jika sudah Anda lakukan tepat waktu, beri tahu saya tanggalnya. Jika belum, segera tanyakan "
    "apakah masih ada tambahan waktu.",
)
STILL_UNCONFIRMED = Phrase(
    "You sent me {what} dated {day} but have not confirmed it, so I am not tracking its dates.",
    "Anda mengirim {what} tertanggal {day} tetapi belum mengonfirmasinya, jadi tanggalnya belum "
    "saya pantau.",
)
HOW_TO_STOP = Phrase(
    "Say “stop reminders” to end these.", "Ketik “hentikan pengingat” untuk menghentikannya."
)

LETTER = Phrase(
    "Here is the draft. Nothing has been sent: read it, then send it yourself.",
    "Ini drafnya. Belum ada yang dikirim: baca dulu, lalu kirim sendiri.",
)
NARROWED_BY_GUESS = Phrase(
    "I kept the later part of the period. For another scope, say “narrow it to …” with a period, "
    "or with the people or keywords to keep or drop.",
    "Saya mempertahankan bagian akhir periodenya. Untuk cakupan lain, ketik “persempit menjadi …” "
    "dengan periode, atau orang atau kata kunci yang dipertahankan atau dihapus.",
)
NOT_NARROWER = Phrase(
    "That period is not inside the one you applied for. A wider search needs a new application.",
    "Periode itu di luar periode yang Anda mohonkan. Pencarian yang lebih luas perlu "
    "permohonan baru.",
)
SAY_WHEN_SENT = Phrase(
    "When it has gone, say “I answered today”.",
    "Setelah dikirim, ketik “sudah saya jawab hari ini”.",
)
SAY_WHEN_SOUGHT = Phrase(
    "Attach your application and any decision, and add reasons of your own. When it has gone, say "
    "“I applied for review today”.",
    "Lampirkan permohonan dan keputusannya jika ada, dan tambahkan alasan Anda sendiri. Setelah "
    "dikirim, ketik “tinjauan sudah saya ajukan hari ini”.",
)
NOTHING_TO_REVIEW = Phrase(
    "There is nothing to review yet: I have no decision on record, and the agency is not overdue.",
    "Belum ada yang bisa ditinjau: belum ada keputusan yang tercatat, dan instansi "
    "belum terlambat.",
)
OTHER_ROUTE = Phrase(
    "The route you named is not open here, so this is the one that is.",
    "Jalur yang Anda sebut tidak tersedia di sini, jadi inilah jalur yang terbuka.",
)
OUT_OF_TIME = Phrase(
    "The time for this ran out on {day}. Ask whether a late application will be accepted.",
    "Batas waktunya sudah lewat pada {day}. Tanyakan apakah permohonan terlambat masih diterima.",
)
ALREADY_DECIDED = Phrase(
    "The agency has already decided, so the next step is a review or a new application.",
    "Instansi sudah memutuskan, jadi langkah berikutnya adalah tinjauan atau permohonan baru.",
)
