"""Set the environment variables that libraries read on import: Keras's back end, threads, and Numba's cache."""

import atexit
import json
import os
import shutil
import sys
import tempfile
from contextlib import suppress
from importlib.util import find_spec
from pathlib import Path

from keras_lexsem.errors import LexsemError

# Limit each process to one thread. One training run per core is faster than all cores on one run, and the results do
# not depend on the number of cores.
ONE_THREAD = {
    "OMP_NUM_THREADS": "1",
    "OPENBLAS_NUM_THREADS": "1",
    "MKL_NUM_THREADS": "1",
    "NPROC": "1",
    "TF_NUM_INTRAOP_THREADS": "1",
    "TF_NUM_INTEROP_THREADS": "1",
}
_DEFAULTS = {
    "KERAS_BACKEND": "jax",
    "JAX_CPU_ENABLE_ASYNC_DISPATCH": "false",
    "TF_CPP_MIN_LOG_LEVEL": "3",
    # POT would otherwise import every back end that is installed.
    **{f"POT_BACKEND_DISABLE_{name}": "1" for name in ("PYTORCH", "JAX", "TENSORFLOW")},
    # So that several workers can share a GPU.
    "XLA_PYTHON_CLIENT_PREALLOCATE": "false",
    "TF_FORCE_GPU_ALLOW_GROWTH": "true",
}


def prefer_jax() -> None:
    """Use JAX as the Keras back end unless `KERAS_BACKEND` is set. It starts and trains faster than TensorFlow."""
    for name, value in _DEFAULTS.items():
        os.environ.setdefault(name, value)
    if os.environ["KERAS_BACKEND"] != "tensorflow":
        # `Model.fit` imports TensorFlow all the same, which would announce oneDNN on stderr.
        os.environ.setdefault("TF_ENABLE_ONEDNN_OPTS", "0")


def choose_installed_backend() -> None:
    """Switch Keras to JAX if it would default to TensorFlow and TensorFlow is not installed."""
    if "keras" in sys.modules or "KERAS_BACKEND" in os.environ or find_spec("tensorflow"):
        return
    configured = "tensorflow"
    with suppress(OSError, ValueError, KeyError):
        settings = Path(os.environ.get("KERAS_HOME") or os.path.expanduser("~/.keras"), "keras.json")  # noqa: PTH111
        configured = json.loads(settings.read_bytes())["backend"]
    if configured == "tensorflow":
        prefer_jax()


def place_numba_cache() -> None:
    """Give Numba a writable cache folder if the package's folder is read-only. Without one, importing fails."""
    if "NUMBA_CACHE_DIR" in os.environ or os.access(Path(__file__).parent, os.W_OK):
        return
    from keras_lexsem.storage import cache_dir

    try:
        folder = str(cache_dir("numba"))
    except LexsemError:
        folder = tempfile.mkdtemp(prefix="lexsem-numba-")
        atexit.register(shutil.rmtree, folder, ignore_errors=True)
    os.environ["NUMBA_CACHE_DIR"] = folder
    if "numba" in sys.modules:
        sys.modules["numba"].config.reload_config()
