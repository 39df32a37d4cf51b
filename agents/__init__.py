"""One turn of a conversation: guards, the main agent, its tools, the aggregator and memory."""

__all__: list[str] = []
