"""What keeps messages moving: the inbox, its workers, the outbox and the listeners."""
