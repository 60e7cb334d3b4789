"""Words that differ by a negating affix, as `kind` and `unkind` do. Most such pairs are antonyms."""

_PREFIXES = ("un", "in", "im", "il", "ir", "dis", "des", "non", "non-", "anti", "anti-")
_SUFFIXES = (("ful", "less"), ("less", "ful"))
_SHORTEST_STEM = 4


def negations(word: str) -> set[str]:
    """Return the spellings that a word would have with a negating affix put on, taken off, or exchanged."""
    found = {prefix + word for prefix in _PREFIXES} if len(word) >= _SHORTEST_STEM else set()
    found |= {word.removeprefix(prefix) for prefix in _PREFIXES if len(word) - len(prefix) >= _SHORTEST_STEM}
    found |= {word.removesuffix(own) + other for own, other in _SUFFIXES if word.endswith(own)}
    return found - {word}


def is_negation(first: str, second: str) -> bool:
    """Tell whether two words differ by a negating affix."""
    share_a_stem = first[-_SHORTEST_STEM:] == second[-_SHORTEST_STEM:] or first[:2] == second[:2]
    return share_a_stem and second in negations(first)
