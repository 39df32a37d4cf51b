"""One turn, whoever carries it: rights, files, commands, the assistant and its records."""
