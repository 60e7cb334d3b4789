"""The hypernymy set of Shwartz et al.'s (2016) HypeNET."""

from functools import partial

from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, read_tsv, register
from keras_lexsem.data.pairs import Splits
from keras_lexsem.errors import UnavailableError


def hypenet(folder: str) -> Splits:
    """Read one folder of HypeNET's archive."""
    path = fetch("hypenet/datasets.rar")
    try:
        import libarchive
    except (OSError, AttributeError, TypeError) as error:  # its ways of not finding the C library
        raise UnavailableError("unpacking it needs the libarchive library") from error
    with libarchive.memory_reader(path.read_bytes()) as archive:
        files = {entry.pathname: b"".join(entry.get_blocks()) for entry in archive}
    return Splits(*(read_tsv(files[f"{folder}/{part}.tsv"]) for part in Splits._fields))


for split, folder, pairs in (("random", "dataset_rnd", 49_000), ("lexical", "dataset_lex", 20_000)):
    read, stand_in = partial(hypenet, folder), f"wordnet_hypernymy-{split}"
    register(f"hypenet-{split}", Dataset("hypernymy", "en", split == "lexical", read, stand_in, ("hypenet",), pairs))
