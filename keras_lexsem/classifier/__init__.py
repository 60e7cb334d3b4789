"""A model trained on a user's pairs: words in, answers out."""

VOCABULARY = 100_000
"""How many of the vectors' first words are searched or exported, unless a user says otherwise."""
