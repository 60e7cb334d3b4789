"""Moving existing word vectors so that synonyms come together and antonyms apart."""
