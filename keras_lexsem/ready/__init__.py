"""The ready-made models. Importing this loads no library, so that the command line can start quickly."""

READY_MODELS = ("english", "multilingual")
