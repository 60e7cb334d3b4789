"""Which rows of a fastText model hold a word's character n-grams."""

_FNV_OFFSET, _FNV_PRIME, _MASK = 2166136261, 16777619, 0xFFFFFFFF
# fastText reads each byte as a signed number, so one of 128 or more has its upper bits set.
_SIGN_EXTENDED = [byte if byte < 128 else byte | 0xFFFFFF00 for byte in range(256)]


def subword_buckets(word: str, shortest: int, longest: int, buckets: int) -> list[int]:
    """Return the bucket of each n-gram of `<word>`: its FNV-1a hash, modulo `buckets`. A bracket alone is no n-gram."""
    characters, found = [character.encode() for character in f"<{word}>"], []
    for start in range(len(characters)):
        is_bracket, hashed = start in (0, len(characters) - 1), _FNV_OFFSET
        for length, character in enumerate(characters[start : start + longest], 1):
            for byte in character:
                hashed = (hashed ^ _SIGN_EXTENDED[byte]) * _FNV_PRIME & _MASK
            if length >= shortest and not (is_bracket and length == 1):
                found.append(hashed % buckets)
    return found
