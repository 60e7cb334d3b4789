"""The transformer of the `finetuned` model. `training/families/finetuned.py` is its family."""
