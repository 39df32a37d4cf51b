"""What is checked on the way in and on the way out of a turn."""
