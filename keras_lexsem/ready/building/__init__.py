"""Making the ready-made models from their sources. `reproduce/build_ready.py` runs it."""
