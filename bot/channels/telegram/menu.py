"""The commands that Telegram lists behind the menu button."""

from telegram import Bot

from config.language import Phrase

_COMMANDS = {
    "help": Phrase(en="What I can do", id="Apa yang bisa saya bantu"),
    "new": Phrase(en="Start a new conversation", id="Mulai percakapan baru"),
    "status": Phrase(en="Where your application stands", id="Status permohonan Anda"),
    "documents": Phrase(en="The documents I can read", id="Dokumen yang bisa saya baca"),
    "cancel": Phrase(en="Cancel the open application", id="Batalkan permohonan yang berjalan"),
    "forget": Phrase(en="Erase what I hold about you", id="Hapus data Anda"),
}


async def publish_menu(bot: Bot) -> None:
    await bot.set_my_commands([(name, about("en")) for name, about in _COMMANDS.items()])
    await bot.set_my_commands(
        [(name, about("id")) for name, about in _COMMANDS.items()], language_code="id"
    )
