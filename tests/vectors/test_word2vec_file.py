import gzip
import pickle
import unicodedata
import zipfile

import numpy as np
import pytest
from gensim.models import KeyedVectors

from keras_lexsem.errors import LexsemError
from keras_lexsem.vectors import load_vectors, open_source
from keras_lexsem.vectors.word2vec_file import Word2VecFile, write_word2vec

VECTORS = {"hot": [0.5, -1, 2], "frío": [1, 0.25, 0], "null": [3, 3, -3]}
TEXT = "".join(f"{word} {' '.join(map(str, map(float, row)))}\n" for word, row in VECTORS.items()).encode()
BINARY = b"".join(word.encode() + b" " + np.float32(row).tobytes() + b"\n" for word, row in VECTORS.items())


def read(tmp_path, content, words=VECTORS, name="vectors.txt"):
    (tmp_path / name).write_bytes(content)
    table = load_vectors(tmp_path / name, words)
    return dict(zip(table.words[table.known], table.matrix[table.known].tolist(), strict=True))


@pytest.mark.parametrize(
    ("content", "name"),
    [
        (TEXT, "glove.txt"),
        (b"3 3\n" + TEXT.replace(b"\n", b" \n"), "fasttext.vec"),
        (b"\xef\xbb\xbf3 3\r\n" + TEXT.replace(b"\n", b"\r\n") + b"\r\n", "windows.txt"),
        (TEXT.replace(b" ", b"\t"), "tabs.tsv"),
        (TEXT.rstrip(), "no-last-break.txt"),
        (TEXT + b"hot 9.0 9.0 9.0\n", "duplicate.txt"),
        (b"fr\xc3 9.0 9.0 9.0\nhot\xc3 9.0 9.0 9.0\n" + TEXT, "cut-token.txt"),
        (b"route 66 9.0 9.0 9.0\n" + TEXT, "number-in-token.txt"),
        (unicodedata.normalize("NFD", TEXT.decode()).encode(), "decomposed.txt"),
        (gzip.compress(TEXT), "glove.txt.gz"),
        (b"3 3\n" + BINARY, "word2vec.bin"),
        (b"3 3\n" + BINARY.replace(b"\n", b""), "no-breaks.bin"),
        (b"4 3\nhot\xc3 " + b"\n" * 12 + BINARY, "cut-token.bin"),
        (gzip.compress(b"3 3\n" + BINARY), "word2vec.bin.gz"),
    ],
)
def test_files_as_they_are_published(tmp_path, content, name):
    assert read(tmp_path, content, name=name) == VECTORS


def test_tokens_with_spaces(tmp_path):
    extra = {". . .": [1, 1, 1], "new\u00a0york": [2, 2, 2], "at name@domain.com": [4, 4, 4]}
    content = TEXT + "".join(f"{word} {a} {b} {c}\n" for word, (a, b, c) in extra.items()).encode()
    assert read(tmp_path, content, extra) == extra


def test_other_cases_and_phrases_are_tried_and_the_rest_is_unknown(tmp_path):
    found = read(tmp_path, TEXT + b"New_York 1 2 3\nzero 0 0 0\n", ["HOT", "new york", "hot_null", "absent", "zero"])
    assert found == {"HOT": VECTORS["hot"], "new york": [1, 2, 3], "hot_null": [1.75, 1, -0.5]}


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (TEXT + b"short 1.0 2.0\n", "line 4: expected 3 numbers, found 2"),
        (TEXT + b"long 1.0 2.0 3.0 4.0\n", "line 4: expected 3 numbers, found 4"),
        (b"4 3\nshort 1.0\n" + TEXT, "line 2: expected 3 numbers, found 1"),
        (b"5 3\n" + TEXT, "has 3 vectors, but its first line announces 5"),
        (b"3 3\n" + BINARY[:-6], "ends in vector 3 of 3"),
        (TEXT.replace(b"0.25", b"nan"), "line 2: a value is not a finite number"),
        (b"hot,cold,1\n", "not a word2vec"),
        (b"3 3\nhot 0.5,-1.0,2.0\nnull 3.0,3.0,3.0\nup 1.0,1.0,1.0\n", "line 2: .*spaces between them"),
        (b"3 3\nhot 0,5 -1,0 2,0\nnull 3,0 3,0 3,0\nup 1,0 1,0 1,0\n", "line 2: .*points for decimals"),
        (b"3 3\n" + b"".join(w.encode() + b" " + np.float64(v).tobytes() for w, v in VECTORS.items()), "float64"),
        (pickle.dumps(KeyedVectors(3)), "gensim's .kv"),
        (b"/c/en/hot 1.0 2.0\n", "first tokens are '/c/en/hot'"),
        (b"", "not a word2vec"),
        (b"other 1.0 2.0\n", "none of the 3 words"),
    ],
)
def test_a_damaged_file_is_refused_with_the_place(tmp_path, content, message):
    with pytest.raises(LexsemError, match=message):
        read(tmp_path, content)


def test_a_truncated_archive_is_refused(tmp_path):
    with pytest.raises(LexsemError, match="cut short"):
        read(tmp_path, gzip.compress(TEXT)[:-12], name="vectors.gz")


def test_the_cache_spares_a_second_reading_until_the_file_changes(tmp_path, monkeypatch):
    read(tmp_path, TEXT, [*VECTORS, "absent"])
    with monkeypatch.context() as patch:
        patch.delattr(Word2VecFile, "_scan")
        assert load_vectors(tmp_path / "vectors.txt", ["hot", "absent"]).known.tolist() == [False, True]
    assert read(tmp_path, TEXT.replace(b"0.5", b"0.0"))["hot"] == [0, -1, 2]


@pytest.mark.parametrize("name", ["out.txt", "out.bin", "out.vec.gz", "out.bin.bz2"])
def test_gensim_and_we_read_what_we_write(tmp_path, name):
    words, matrix = [f"w{n}" for n in range(3000)], np.random.default_rng(0).standard_normal((3000, 100), np.float32)
    write_word2vec(tmp_path / name, words, matrix)
    theirs = KeyedVectors.load_word2vec_format(tmp_path / name, binary=".bin" in name)
    np.testing.assert_allclose(theirs[words], matrix, rtol=1e-5)
    ours = load_vectors(tmp_path / name, words)
    np.testing.assert_array_equal(ours.matrix, theirs[list(ours.words)])
    assert open_source(tmp_path / name).vocabulary(2) == ["w0", "w1"]


def test_a_zipped_file_is_written_and_read_and_a_foreign_suffix_is_refused(tmp_path):
    write_word2vec(tmp_path / "out.vec.zip", ["hot"], np.ones((1, 2)))
    assert zipfile.ZipFile(tmp_path / "out.vec.zip").read("out.vec") == b"1 2\nhot 1 1\n"
    assert load_vectors(tmp_path / "out.vec.zip", ["hot"]).matrix.tolist() == [[1, 1]]
    with pytest.raises(LexsemError, match=r"as \.npy"):
        write_word2vec(tmp_path / "out.npy", ["hot"], np.ones((1, 2)))


def test_a_cache_that_cannot_be_written_costs_only_time(tmp_path, monkeypatch):
    (tmp_path / "file").touch()
    monkeypatch.setenv("LEXSEM_CACHE", str(tmp_path / "file" / "cache"))
    assert read(tmp_path, TEXT) == VECTORS
