"""Pairs of synonyms and antonyms, from a user's file or from public English resources."""
