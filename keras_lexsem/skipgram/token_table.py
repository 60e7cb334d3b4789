"""From text to word numbers at the speed of compiled code.

A token is what stands between spaces. Cleaning one in Python is slow, so each distinct token is cleaned once,
and is recognised from then on by a 64-bit hash of its bytes.
"""

from array import array
from collections.abc import Callable
from typing import NamedTuple

import numpy as np
from numba import njit

_IS_SPACE = np.array([code < 128 and chr(code).isspace() and chr(code) != "\n" for code in range(256)])
_SPACE = ord(" ")
# The hash is FNV-1a, and its product with the golden ratio spreads it evenly over the slots.
_FNV_OFFSET, _FNV_PRIME = np.uint64(0xCBF29CE484222325), np.uint64(0x100000001B3)
_GOLDEN_RATIO, _HALF_THE_BITS = np.uint64(0x9E3779B97F4A7C15), np.uint64(32)


class Tokens(NamedTuple):
    """A block of text as UTF-8 bytes, with the hash of each token and the place where it ends."""

    text: np.ndarray
    hashes: np.ndarray
    ends: np.ndarray


def tokens_of(text: str) -> Tokens:
    """Cut a text at its ASCII spaces. A line break is a token of its own."""
    encoded = np.frombuffer(f"{text} ".encode(errors="replace").replace(b"\n", b" \n "), np.uint8)
    return Tokens(encoded, *_hash_tokens(encoded))


class TokenTable:
    """Remembers the numbers of each token.

    Args:
        numbers_of: Gives a token's numbers: none, one or several. A line break is a token too.
        capacity: The most tokens to remember. When a block might not fit, all are forgotten.
    """

    def __init__(self, numbers_of: Callable[[str], list[int]], capacity: int) -> None:
        self._numbers_of, self._capacity = numbers_of, capacity
        self._forget()

    def _forget(self) -> None:
        # A hash table with linear probing, at most half full. A row has a token's hash and its entry, or zeros.
        self._slots = np.zeros((2 << (self._capacity - 1).bit_length(), 2), np.uint64)
        # The numbers of entry `n` are `_numbers[_starts[n] : _starts[n + 1]]`.
        self._starts, self._numbers = array("q", [0]), array("i")

    def numbers(self, tokens: Tokens) -> np.ndarray:
        """Return the numbers of a block's tokens, one after another."""
        if len(self._starts) + len(tokens.hashes) > self._capacity:
            self._capacity = max(self._capacity, len(tokens.hashes))
            self._forget()
        entries, new = _enter(self._slots, tokens.hashes, len(self._starts) - 1)
        for token in _spelled(tokens.text, tokens.ends, new).tobytes().decode().split(" ")[:-1]:
            self._numbers.extend(self._numbers_of(token))
            self._starts.append(len(self._numbers))
        return _expand(entries, np.frombuffer(self._starts, np.int64), np.frombuffer(self._numbers, np.int32))


@njit(cache=True, nogil=True)
def _hash_tokens(text: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the hash and the end of each token, in bytes that end with a space."""
    hashes, ends = np.empty(len(text) // 2 + 1, np.uint64), np.empty(len(text) // 2 + 1, np.uint32)
    count, value, in_token = np.uint64(0), _FNV_OFFSET, False
    for place, byte in enumerate(text):
        # Every byte is written down as if it ended a token, since a branch here would often be mispredicted.
        hashes[count], ends[count] = value, place
        is_space = _IS_SPACE[byte]
        count += np.uint64(is_space & in_token)
        value = _FNV_OFFSET if is_space else (value ^ byte) * _FNV_PRIME
        in_token = not is_space
    return hashes[:count], ends[:count]


@njit(cache=True, nogil=True)
def _enter(slots: np.ndarray, hashes: np.ndarray, known: int) -> tuple[np.ndarray, np.ndarray]:
    """Return each token's entry, and the places of the tokens that got a new one after the `known` ones."""
    entries, new, count = np.empty(len(hashes), np.uint32), np.empty(len(hashes), np.int64), 0
    last = np.uint64(len(slots) - 1)
    for place, value in enumerate(hashes):
        slot = (value * _GOLDEN_RATIO >> _HALF_THE_BITS) & last
        while slots[slot, 0] != value:
            if slots[slot, 0]:
                slot = (slot + np.uint64(1)) & last
            else:
                slots[slot, 0], slots[slot, 1], new[count] = value, known + count, place
                count += 1
        entries[place] = slots[slot, 1]
    return entries, new[:count]


@njit(cache=True, nogil=True)
def _spelled(text: np.ndarray, ends: np.ndarray, chosen: np.ndarray) -> np.ndarray:
    """Return the bytes of the `chosen` tokens, each followed by a space."""
    spelled, size = np.empty(len(text), np.uint8), 0
    for token in chosen:
        for place in range(ends[token - 1] if token else 0, ends[token]):
            spelled[size] = text[place]
            size += not _IS_SPACE[text[place]]
        spelled[size] = _SPACE
        size += 1
    return spelled[:size]


@njit(cache=True, nogil=True)
def _expand(entries: np.ndarray, starts: np.ndarray, numbers: np.ndarray) -> np.ndarray:
    """Return the numbers of these entries, one after another."""
    size = 0
    for entry in entries:
        size += starts[entry + 1] - starts[entry]
    expanded, size = np.empty(size, np.int32), 0
    for entry in entries:
        place = starts[entry]
        while place < starts[entry + 1]:
            expanded[size] = numbers[place]
            size, place = size + 1, place + 1
    return expanded
