"""Time the encoding of new words with `int8:`, `hf:` and sentence-transformers, each as a whole script.

It needs `pip install sentence-transformers`. The models are downloaded and converted before the timing.
"""

import subprocess
import sys
import tempfile
import time
from pathlib import Path

import numpy as np

from keras_lexsem.ready.predictor import predictor_named
from keras_lexsem.vectors import open_source
from keras_lexsem.vectors.scaling import rescaled

MODEL, WORDS = "sentence-transformers/all-MiniLM-L6-v2", 10_000
READ = "import sys, numpy as np; words = open(sys.argv[1]).read().split(); "
OURS = (
    "from keras_lexsem.vectors import open_source; found = open_source('{}').compute(words); "
    "vectors = [found[word] for word in words]"
)
PEER = (
    f"from sentence_transformers import SentenceTransformer as S; vectors = S('{MODEL}').encode(words, batch_size=256)"
)
SCRIPTS = {"sentence-transformers": PEER, "hf": OURS.format(f"hf:{MODEL}"), "int8": OURS.format(f"int8:{MODEL}")}

if __name__ == "__main__":
    vocabulary = [word for word in predictor_named("english").vocabulary.terms if word.isalpha()]
    open_source(f"int8:{MODEL}").compute(["warm"])
    reference = None
    with tempfile.TemporaryDirectory() as folder:
        words, out = Path(folder, "words.txt"), Path(folder, "vectors.npy")
        words.write_text("\n".join(vocabulary[:: len(vocabulary) // WORDS][:WORDS]))
        for name, script in SCRIPTS.items():
            started = time.perf_counter()
            command = [sys.executable, "-c", f"{READ}{script}; np.save(sys.argv[2], vectors)", str(words), str(out)]
            subprocess.run(command, check=True, stderr=subprocess.DEVNULL)
            seconds, vectors = time.perf_counter() - started, rescaled(np.load(out), 1.0)
            reference = vectors if reference is None else reference
            print(f"{name}\t{seconds:.1f} s\tmean cosine with the first: {np.vecdot(vectors, reference).mean():.4f}")
