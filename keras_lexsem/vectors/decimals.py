"""Rows of numbers to text and back. Python's own conversions take most of a minute for a file of 400,000 vectors."""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np
from numba import njit

_SPACE, _NEWLINE, _MINUS, _PLUS, _POINT, _ZERO, _E = b" \n-+.0e"
_LOWER_CASE_BIT = 32
_DIGITS = 6
# A space, a sign, and "0.000123456" or "1.23456e-10".
_LONGEST_NUMBER = 13
# As in C's `%g`, a number with an exponent outside this range is written with that exponent.
_PLAIN_EXPONENTS = (-4, _DIGITS - 1)
# `_POWERS[_MOST_POWER + n]` is 10 to the power of n.
_MOST_POWER = 60
_POWERS = np.array([float(f"1e{n}") for n in range(-_MOST_POWER, _MOST_POWER + 1)])
_MOST_DIGITS_READ = 18  # as many as a 64-bit integer holds


def rows_as_text(matrix: np.ndarray) -> list[bytes]:
    """Return each row of finite numbers as a line: `" %.6g"` for each number, and a line break."""
    text, ends = _written(np.ascontiguousarray(matrix, np.float32))
    return [text[start:end].tobytes() for start, end in pairwise([0, *ends.tolist()])]


def rows_from_text(rows: Sequence[bytes], width: int) -> np.ndarray:
    """Return `(rows, width)` numbers from texts that each have `width` cells between single spaces.

    A cell that is not a plain decimal, with or without an exponent, becomes NaN.
    """
    matrix = np.empty((len(rows), width), np.float32)
    _read(np.frombuffer(b" ".join([*rows, b""]), np.uint8), matrix.reshape(-1))
    return matrix


@njit(cache=True, nogil=True)
def _written(matrix: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
    """Return the text of all rows, and the place where each row ends."""
    text = np.empty(matrix.size * _LONGEST_NUMBER + len(matrix), np.uint8)
    ends, place = np.empty(len(matrix), np.int64), 0
    for row in range(len(matrix)):
        for number in matrix[row]:
            text[place], text[place + 1] = _SPACE, _MINUS
            place += 1 + (number < 0)
            digits, exponent = _rounded(abs(np.float64(number)))
            is_plain = _PLAIN_EXPONENTS[0] <= exponent <= _PLAIN_EXPONENTS[1]
            place = _write_digits(text, place, digits, exponent + 1 if is_plain else 1)
            if not is_plain:
                text[place], text[place + 1] = _E, _MINUS if exponent < 0 else _PLUS
                text[place + 2], text[place + 3] = _ZERO + abs(exponent) // 10, _ZERO + abs(exponent) % 10
                place += 4
        text[place] = _NEWLINE
        ends[row] = place = place + 1
    return text, ends


@njit(inline="always")
def _rounded(size: float) -> tuple[int, int]:
    """Return a number's six significant digits as a whole number, and the power of ten of the first."""
    if size == 0:
        return 0, 0
    # The binary exponent, times the logarithm of 2, is right or one too small.
    exponent = ((np.float64(size).view(np.int64) >> 52) - 1023) * 1233 >> 12
    exponent += size >= _POWERS[_MOST_POWER + exponent + 1]
    digits = int(np.rint(size * _POWERS[_MOST_POWER + _DIGITS - 1 - exponent]))
    return (digits // 10, exponent + 1) if digits == 10**_DIGITS else (digits, exponent)


@njit(inline="always")
def _write_digits(text: np.ndarray, place: int, digits: int, before_point: int) -> int:
    """Write six digits with a point after so many, and without needless zeros. Return the place after them."""
    if before_point <= 0:
        for n in range(1 - _PLAIN_EXPONENTS[0]):
            text[place + n] = _ZERO
        point, first = place + 1, place + 2 - before_point
    else:
        point, first = place + before_point, place
    left = np.uint32(digits)
    for n in range(_DIGITS - 1, -1, -1):
        text[first + n + (0 < before_point <= n)] = _ZERO + left % np.uint32(10)
        left //= np.uint32(10)
    text[point] = _POINT
    end = first + _DIGITS + (before_point > 0)
    while text[end - 1] == _ZERO:
        end -= 1
    return end - (text[end - 1] == _POINT)


@njit(cache=True, nogil=True)
def _read(text: np.ndarray, numbers: np.ndarray) -> None:
    """Fill `numbers` from a text in which each is followed by one space."""
    place = 0
    for n in range(len(numbers)):
        sign, place = _read_sign(text, place)
        digits, whole_digits, place = _read_digits(text, place, 0)
        digits, decimals, place = _read_digits(text, place + (text[place] == _POINT), digits)
        power, is_plain = -decimals, 0 < whole_digits + decimals <= _MOST_DIGITS_READ
        if text[place] | _LOWER_CASE_BIT == _E:
            exponent_sign, place = _read_sign(text, place + 1)
            exponent, exponent_digits, place = _read_digits(text, place, 0)
            power, is_plain = power + exponent_sign * exponent, is_plain and 0 < exponent_digits <= 3
        while text[place] != _SPACE:
            place, is_plain = place + 1, False
        is_plain = is_plain and abs(power) <= _MOST_POWER
        numbers[n] = sign * digits * _POWERS[_MOST_POWER + power] if is_plain else np.nan
        place += 1


@njit(inline="always")
def _read_sign(text: np.ndarray, place: int) -> tuple[int, int]:
    """Return 1 or -1, and the place after any sign."""
    is_minus = text[place] == _MINUS
    return 1 - 2 * is_minus, place + (is_minus | (text[place] == _PLUS))


@njit(inline="always")
def _read_digits(text: np.ndarray, place: int, number: int) -> tuple[int, int, int]:
    """Return a number with the digits at a place appended to it, how many those are, and the place after them."""
    end, longer = place, number
    while (text[end] >= _ZERO) & (text[end] <= _ZERO + 9):
        longer = 10 * longer + text[end] - _ZERO
        end += 1
    return longer, end - place, end
