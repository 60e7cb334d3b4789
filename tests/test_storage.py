import gc
import os
import signal
import subprocess
import sys
from pathlib import Path

import pytest

from keras_lexsem.interrupts import remembering_interrupts
from keras_lexsem.storage import replacing, replacing_together, write_text


@pytest.mark.parametrize("failing_move", range(6))
def test_files_that_belong_together_are_all_replaced_or_none_is(tmp_path, monkeypatch, failing_move):
    paths, moves, rename = [tmp_path / name for name in "abc"], [], Path.rename
    for path in paths:
        path.write_text("old")

    def flaky(source, target):
        moves.append(source)
        assert len({path.read_text() for path in paths if path.exists()}) <= 1
        if len(moves) == failing_move + 1:
            raise KeyboardInterrupt
        return rename(source, target)

    monkeypatch.setattr(Path, "rename", flaky)
    with pytest.raises(KeyboardInterrupt), replacing_together(paths) as scratches:
        for scratch in scratches:
            scratch.write_text("new")
    assert {path.name: path.read_text() for path in tmp_path.iterdir()} == dict.fromkeys("abc", "old")


def test_a_killed_runs_scratch_file_is_cleared_and_a_running_ones_is_not(tmp_path):
    killed = (
        "import os, pathlib, sys; from keras_lexsem.storage import replacing\n"
        "with replacing(pathlib.Path(sys.argv[1])) as scratch: scratch.touch(); os._exit(9)"
    )
    subprocess.run([sys.executable, "-c", killed, tmp_path / "a"])
    (leftover,) = tmp_path.iterdir()
    (tmp_path / ".mine.part").touch()
    with replacing(tmp_path / "b") as running:
        running.touch()
        write_text(tmp_path / "c", "")
        assert running.exists() and not leftover.exists()
    assert sorted(path.name for path in tmp_path.iterdir()) == [".mine.part", "b", "c"]


def test_a_ctrl_c_that_lands_in_a_garbage_collection_callback_replaces_nothing(tmp_path):
    def callback(phase, info):
        signal.raise_signal(signal.SIGINT)

    write_text(tmp_path / "model", "old")
    with pytest.raises(KeyboardInterrupt), remembering_interrupts():
        gc.callbacks.append(callback)
        gc.collect()
        gc.callbacks.remove(callback)
        write_text(tmp_path / "model", "new")
    assert (tmp_path / "model").read_text() == "old" and callback not in gc.callbacks
    write_text(tmp_path / "model", "later")
    assert signal.getsignal(signal.SIGINT) is signal.default_int_handler


def test_compiled_code_loads_where_neither_the_package_nor_any_cache_can_be_written(tmp_path):
    """Numba is left no locator but the one that reads NUMBA_CACHE_DIR, since no folder is read-only to root."""
    (tmp_path / "file").touch()
    code = "import os; os.access = lambda *_: False; import keras_lexsem.evaluations.analogy"
    locked = {"LEXSEM_CACHE": str(tmp_path / "file/cache"), "NUMBA_CACHE_LOCATOR_CLASSES": "UserProvidedCacheLocator"}
    assert subprocess.run([sys.executable, "-c", code], env=os.environ | locked).returncode == 0
