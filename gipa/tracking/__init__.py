"""What follows lodging: notices, dates, reminders and further letters."""
