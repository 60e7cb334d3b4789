"""The parts of the `best` model of any relations. `training/families/relations.py` is its family."""
