"""Loading the data sets of `named/` by their names.

A test frame also has the columns `variant`, which is empty unless the set has a second test file, and `leaked`.
"""

import pkgutil
from importlib import import_module

from keras_lexsem.data import named
from keras_lexsem.data.named import Dataset
from keras_lexsem.data.pairs import Splits, shares_pair, shares_word
from keras_lexsem.errors import LexsemError, UnavailableError

for module in pkgutil.iter_modules(named.__path__):
    import_module(f"{named.__name__}.{module.name}")
DATASETS = dict(sorted(named.REGISTERED.items()))


def dataset_named(name: str) -> Dataset:
    """Return the description of a data set, whose name may end in `:option`."""
    base, _, option = name.partition(":")
    if base not in DATASETS or (option and option not in DATASETS[base].options):
        raise LexsemError(f"unknown data set {name!r}; the data sets are {', '.join(DATASETS)}")
    return DATASETS[base]


def load_dataset(name: str) -> Splits:
    """Return a data set's parts, downloading its files if need be.

    A test pair is marked `leaked` if it is also in the training set. In antonymy, its reverse counts too.
    """
    dataset = dataset_named(name)
    try:
        train, val, test = dataset.read(*filter(None, name.split(":")[1:]))
    except UnavailableError as error:
        raise UnavailableError(f"{name.partition(':')[0]} cannot be had: {error}") from error
    if "leaked" not in test:
        test = test.assign(variant="", leaked=shares_pair(test, train, ordered=dataset.relation != "antonymy"))
    return Splits(train, val, test)


def select(splits: Splits, subset: str | None, lexical: bool, keep_lexical: bool = True) -> Splits:
    """Return the pairs of one word class (part of speech), or of all classes if `subset` is `None`.

    A lexical split keeps the vocabularies disjoint only within each word class. So when classes are pooled, training
    and validation pairs that share a word with a later split are dropped, unless `keep_lexical` is false. Test pairs
    are never dropped, and none is marked `leaked`: only a training set without their words would be leak-free.
    """
    if subset is not None:
        return Splits(*(frame[frame.subset == subset].reset_index(drop=True) for frame in splits))
    train, val, test = splits
    if lexical and test.subset.nunique() > 1:
        test = test.assign(leaked=False)
        if keep_lexical:
            val = val[~shares_word(val, test)].reset_index(drop=True)
            train = train[~shares_word(train, val, test)].reset_index(drop=True)
    return Splits(train, val, test)
