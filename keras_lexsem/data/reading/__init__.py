"""Readers for user input: text corpora, and word pairs in a file or in memory."""
