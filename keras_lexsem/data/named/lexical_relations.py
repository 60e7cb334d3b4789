"""Six benchmarks of several relations, in the copies of Pitarch et al. (2023). Labels stay as the files write them.

BLESS, K&H+N, EVALution and ROOT09 are in the splits of Shwartz and Dagan (2016). HyperLex is graded: its label is a
rating from 0 to 10 of how far the first word is a kind of the second.
"""

from functools import partial

import pandas as pd

from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, Pin, register
from keras_lexsem.data.pairs import ANY_RELATIONS, COLUMNS, Splits, normal_form, words_of

_URL = "https://raw.githubusercontent.com/sid-unizar/LRC/d22276ad467a853d6b3a5a4e7683e5c0c8028eb3/datasets"
# For each set: its folder at that address, how many training pairs it has, and the checksum of each part.
_SETS = {
    "bless": (
        "BLESS",
        18_582,
        {
            "train": "b263f0e9e149d46e9041c58d05450888b310ae53c74d8b7c7ae6560d976c63b5",
            "val": "0dc10e33b07b68df6f6417c9b0cf6bc6e0cdb3a8dc2eb0f6c8e33063a8ca87e7",
            "test": "d0aa1bc1a5f011bd33d8602427365c77d8654fc3cf7c83ca7bf5d9f6b61a0c11",
        },
    ),
    "khn": (
        "K_H%2BN",
        40_256,
        {
            "train": "b46aa5907400541b023227c51e82c135113e466da6fe853b5a71c3844ed2f01b",
            "val": "9407a475ef312487493d88b0d2b53f60d7335cc5baa0f183e09c8909761f418b",
            "test": "81dde29d83cd46dc96881200786b89555ee87e57122dc5aef11435a9f6420eb7",
        },
    ),
    "evalution": (
        "EVALution",
        5_160,
        {
            "train": "c0c0b543d4c04e6ff2b008281c0fd4d31a8b274d92edf1c9dcf67c54a9278680",
            "val": "b589816890ea53f3066c9298012aeb88441f53099335d5ee7e8607975a8fbb7e",
            "test": "e18e71b687a389ad7efcc1a0750e1fbf6c175a5a4f1497f6429ed7a33289e683",
        },
    ),
    "root09": (
        "ROOT09",
        8_933,
        {
            "train": "a6ef6425da3ae382c4e627effe90209af4dff73d51e959831d4e1d0f974ddf75",
            "val": "859c24559045d5519336410fccc90534fa78d8566126fecc970cc64569c8a485",
            "test": "ac90719e645eb180415ecca22ca0c772d076f738bfef47971345ea914c6238c5",
        },
    ),
    "hyperlex-random": (
        "hyperlex/random",
        1_831,
        {
            "train": "cb7185a95437667abb8d72ed2b506ed477c570da1506ceaa5ddc2b68cb52749b",
            "val": "c656a49a4482f928b920a4a7c91958bd794ed122638474eb7f00f4776dce2cd9",
            "test": "46638affe875672841a3446d41a7c2bf3c1a5847ab75cd650ab4f5d711d9f708",
        },
    ),
    "hyperlex-lexical": (
        "hyperlex/lexical",
        1_133,
        {
            "train": "5aaf1f27421b387c73828115f130acd922cf9d31d26e4a66c4c71b5b6d6c7b89",
            "val": "67b5354a8b843c463a9bc8209a4f44208ce2cb8a939df6ab4272682097d7e8a6",
            "test": "b7c1186ab43960db23a5c059bf51dd6971cbc5f313268f8f5a6ae0cf9766e292",
        },
    ),
    "cogalex5": (
        "CogALexV",
        3_054,
        {
            "train": "b7903c17c3c5821e097e0f550f7341a10374bfc1ee79ed6cb9ad32192a6079bb",
            "test": "89320006502b77f38e420dd8c81181aac3b58c23ca079e82045ffccab10cb2db",
        },
    ),
}
# CogALex-V has no validation part, and its test words are new. So the training pairs that hold any of this share of
# the words stand in for one.
_VALIDATION_WORDS = 0.06


def _path(name: str, part: str) -> str:
    return f"lexical_relations/{name}/{part}.tsv"


def _read_part(name: str, part: str) -> pd.DataFrame:
    """Read rows of two words and, last, a label. HyperLex has three more columns between them."""
    rows = (line.split("\t") for line in fetch(_path(name, part)).read_text(encoding="utf-8").splitlines() if line)
    pairs = pd.DataFrame([(normal_form(row[0]), normal_form(row[1]), row[-1]) for row in rows], None, COLUMNS, object)
    return pairs.astype({"label": float} if name.startswith("hyperlex") else {}).assign(subset="all")


def _read(name: str) -> Splits:
    parts = {part: _read_part(name, part) for part in _SETS[name][2]}
    if "val" not in parts:
        train, words = parts["train"], sorted(words_of(parts["train"]))
        chosen = words[:: round(1 / _VALIDATION_WORDS)]
        held_out = train.word1.isin(chosen) | train.word2.isin(chosen)
        parts["train"], parts["val"] = (train[rows].reset_index(drop=True) for rows in (~held_out, held_out))
    return Splits(**parts)


for name, (folder, pairs, checksums) in _SETS.items():
    dataset = Dataset(
        relation=ANY_RELATIONS,
        language="en",
        lexical=name == "hyperlex-lexical",
        read=partial(_read, name),
        stand_in="wordnet_relations",
        folders=("lexical_relations",),
        pairs=pairs,
        pins={_path(name, part): Pin(f"{_URL}/{folder}/{part}.tsv", sha256) for part, sha256 in checksums.items()},
        ignored_labels=("RANDOM",) if name == "cogalex5" else (),
    )
    register(name, dataset)
