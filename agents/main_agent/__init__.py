"""The ReAct loop that lets a model choose among the tools. Imported only with a model."""
