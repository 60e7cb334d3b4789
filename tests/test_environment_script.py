import os
import shutil
import subprocess
from pathlib import Path

import pytest

ROOT = Path(__file__).parents[1]
# Logs its arguments, refuses a prefix inside another environment as conda does, and creates a `python` that logs too.
FAKE_CONDA = """#!/bin/bash
echo "conda $*" >>"$LOG"
while [ "$1" != --prefix ]; do shift; done
[ -d "$(dirname "$2")/conda-meta" ] && exit 1
mkdir -p "$2"/{bin,conda-meta,lib/python3.14/site-packages,lib/python3.13/site-packages/en_core_web_lg}
printf '#!/bin/bash\\necho "python $*" >>"$LOG"\\n' >"$2/bin/python"
chmod +x "$2/bin/python"
"""


@pytest.fixture
def run_script(tmp_path):
    clone, tools = tmp_path / "a clone", tmp_path / "tools"
    (clone / "reproduce").mkdir(parents=True)
    tools.mkdir()
    for name in (".python-version", "pyproject.toml", "reproduce/constraints.txt", "reproduce/env.sh"):
        shutil.copy(ROOT / name, clone / name)
    for name in ("bash", "cat", "chmod", "cksum", "dirname", "mkdir", "mv", "rm", "true"):
        (tools / name).symlink_to(shutil.which(name))

    def run(**scripts):
        for name, script in scripts.items():
            (tools / name).write_text(script)
            (tools / name).chmod(0o755)
        log = tmp_path / "log"
        log.write_text("")
        environment = {"PATH": os.fspath(tools), "LOG": os.fspath(log)}
        result = subprocess.run([clone / "reproduce/env.sh", "true"], env=environment, capture_output=True, text=True)
        return result, log.read_text().splitlines()

    return run


def test_conda_gets_one_channel_and_no_nested_prefix_and_builds_once(run_script):
    result, calls = run_script(conda=FAKE_CONDA)
    assert result.returncode == 0, result.stderr
    assert [call.count("--override-channels --channel conda-forge") for call in calls[:2]] == [1, 1]
    assert all("--only-binary :all:" in call and "cuda" not in call for call in calls[2:]) and calls[2:]
    assert run_script()[1] == []


def test_jax_gets_its_cuda_build_where_there_is_a_gpu(run_script):
    _, calls = run_script(**{"conda": FAKE_CONDA, "nvidia-smi": "#!/bin/bash\n"})
    assert any(",cuda]" in call for call in calls)


def test_without_conda_or_python_the_message_names_both(run_script):
    result, _ = run_script()
    assert result.returncode == 1 and len(result.stderr.splitlines()) == 1
    assert "conda" in result.stderr and "python3.14" in result.stderr
