import hashlib
import os
import re
import shutil
import subprocess
import sys
from pathlib import Path

import keras_lexsem

DATA_SET = """
from keras_lexsem.data.download import fetch
from keras_lexsem.data.named import Dataset, Pin, read_tsv, register
from keras_lexsem.data.pairs import Splits

def read():
    pairs = read_tsv(fetch("new/pairs.tsv").read_bytes())
    return Splits(pairs[:40], pairs[40:50], pairs[50:])

register("new", Dataset("antonymy", "en", False, read, pins={"new/pairs.tsv": Pin("", "CHECKSUM")}))
"""
USE = """
import keras_lexsem as lexsem
lexsem.train("antonymy", "new", "model", model="hinged", vectors="ngrams:8", config={"max_epochs": 2})
print(lexsem.load_model("model").recipe.model, lexsem.evaluate("model", "new")["pairs"])
"""


def test_a_family_and_a_data_set_each_take_one_new_file(tmp_path):
    package = shutil.copytree(Path(keras_lexsem.__file__).parent, tmp_path / "keras_lexsem")
    docs = (Path(__file__).parents[2] / "docs/architecture.md").read_text(encoding="utf-8")
    (package / "training/families/hinged.py").write_text(re.search(r"```python\n(.*?)```", docs, re.DOTALL)[1])
    pairs = "".join(f"word{n}\tother{n}\t{n % 2}\n" for n in range(62)).encode()
    (tmp_path / "new").mkdir()
    (tmp_path / "new/pairs.tsv").write_bytes(pairs)
    (package / "data/named/new.py").write_text(DATA_SET.replace("CHECKSUM", hashlib.sha256(pairs).hexdigest()))
    environment = {**os.environ, "LEXSEM_MIRROR": str(tmp_path)}
    printed = subprocess.check_output([sys.executable, "-c", USE], cwd=tmp_path, env=environment, text=True)
    assert printed == "hinged 12\n"
