"""Rebuild `thesis:enwik9`: train fastText on enwik9, and quantise the vectors of the English data sets' terms.

    reproduce/env.sh python reproduce/build_thesis_vectors.py

Training takes about 45 minutes of two cores, unless the cache has the model. Threads make each training differ, so
put the fingerprint that this prints into `BundledEnwik9`, and rerun the tables that use the vectors.
"""

from keras_lexsem.data.datasets import DATASETS, load_dataset
from keras_lexsem.data.pairs import words_of
from keras_lexsem.experiments.catalogue import declarations
from keras_lexsem.storage import sha256_of
from keras_lexsem.vectors import load_vectors
from keras_lexsem.vectors.thesis_vectors import ENWIK9_FILE, BundledEnwik9, write_quantised

THESIS_DATASETS = ("nguyen2017", "xie2021_lexical", "hypenet-random", "hypenet-lexical")


def collect_terms() -> set[str]:
    """Return the terms of the thesis's English data sets, of their stand-ins, and of the pairs that it lists."""
    names = {*THESIS_DATASETS, *(str(DATASETS[name].stand_in) for name in THESIS_DATASETS)}
    keys = (key for table in declarations().values() for row in table.rows for key in row.published)
    listed = {term for key in keys if key.startswith("pair=") for term in key.removeprefix("pair=").split("/")}
    return listed.union(*(words_of(*load_dataset(name)) for name in names))


if __name__ == "__main__":
    table = load_vectors(BundledEnwik9.approximates, collect_terms())
    write_quantised(ENWIK9_FILE, table.words[table.known].tolist(), table.matrix[table.known])
    print(f"{table.known.sum():,} of {len(table.words):,} terms, {ENWIK9_FILE.stat().st_size / 1e6:.1f} MB")
    print(f"fingerprint: {BundledEnwik9.name}:{sha256_of(ENWIK9_FILE)[:12]}")
