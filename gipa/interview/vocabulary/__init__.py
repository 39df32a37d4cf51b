"""The words that the interview knows, in English and Indonesian. Data only."""
