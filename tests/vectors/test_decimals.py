import numpy as np
import pytest
from hypothesis import example, given
from hypothesis import strategies as st

from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors import word2vec_file
from keras_lexsem.vectors.decimals import rows_as_text, rows_from_text


@given(st.lists(st.floats(width=32, allow_nan=False, allow_infinity=False), min_size=1))
@example([0, 1, -10, 0.1, 0.001, 0.0001, 0.00001, 100000, 999999.6, 0.99999996, 120000, 1e-45, 3.4e38])
@example(np.random.default_rng(0).standard_normal(5000) * np.logspace(-8, 8, 5000))
def test_numbers_are_written_and_read_as_python_does(numbers):
    row = np.array(numbers, np.float32) + 0  # a zero loses its sign
    expected = b" %.6g" * len(row) % tuple(row.tolist()) + b"\n"
    assert rows_as_text(np.stack([row, row])) == [expected, expected]
    found = rows_from_text([expected.strip()], len(row))[0]
    np.testing.assert_allclose(found, np.array(expected.split(), np.float32), rtol=2e-7)


def test_what_is_not_a_plain_decimal_is_left_to_the_slow_reader(tmp_path, monkeypatch):
    found = rows_from_text([b"+1. -.5E+1 1,5 - 1e 1.2.3 nan  0.12345678901234567890 7"], 10)[0]
    np.testing.assert_array_equal(found, [1, -5, *[np.nan] * 7, 7])
    monkeypatch.setattr(word2vec_file, "_MANY_NUMBERS", 1)
    (tmp_path / "words.vec").write_text("a 0.1 2\nb 0.50000000000000000000 3\nc 1 1\nd 1,5 2\n")
    source = word2vec_file.Word2VecFile(tmp_path / "words.vec")
    np.testing.assert_allclose(source.head(2)[1], [[0.1, 2], [0.5, 3]])
    with pytest.raises(LexsemError, match="line 4"):
        source.head(4)
