"""Data sets made from a wordnet and from word lists."""
