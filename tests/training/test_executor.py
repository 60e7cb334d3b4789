import json
import os
import subprocess
import sys
import time
from pathlib import Path

import numpy as np
import pytest

from keras_lexsem.errors import WorkerLostError
from keras_lexsem.training.parallel.executor import Executor

distributed = pytest.importorskip("distributed")
psutil = pytest.importorskip("psutil")


def test_a_job_whose_worker_dies_is_run_again_and_one_that_always_kills_is_given_up(tmp_path):
    def work(name):
        if name == "always" or (name == "once" and not (tmp_path / name).exists()):
            (tmp_path / name).touch()
            os._exit(1)
        return name.upper()

    with Executor(2) as executor:
        outcomes = dict(executor.run(((name, name) for name in ("once", "always", "never")), work))
    assert isinstance(outcomes.pop("always"), WorkerLostError)
    assert outcomes == {"once": "ONCE", "never": "NEVER"}


@pytest.fixture
def cluster(tmp_path):
    """A scheduler and two workers on loopback, each with a folder and a cache of its own."""
    dask, described = Path(sys.executable).with_name("dask"), tmp_path / "scheduler.json"
    common = [
        "--host",
        "127.0.0.1",
        "--no-dashboard",
        "--dashboard-address",
        "127.0.0.1:0",
        "--scheduler-file",
        described,
    ]
    processes = [subprocess.Popen([dask, "scheduler", "--port", "0", *common])]
    for name in "ab":
        (tmp_path / name).mkdir()
        environment = {**os.environ, "LEXSEM_CACHE": str(tmp_path / name)}
        command = [dask, "worker", "--nthreads", "1", "--no-nanny", *common]
        processes.append(subprocess.Popen(command, cwd=tmp_path / name, env=environment))
    try:
        with distributed.Client(scheduler_file=str(described), timeout=90, set_as_default=False) as client:
            client.wait_for_workers(2, timeout=90)
            yield json.loads(described.read_text())["address"], processes[1], client
    finally:
        for process in processes:
            process.kill()
            process.wait()


def test_a_cluster_that_loses_a_worker_gives_the_results_of_local_processes(toy_job, cluster):
    address, victim, client = cluster
    jobs = [(seed, toy_job("parasiamese", seed)) for seed in range(6)]

    def killing():
        yield from jobs[:2]
        deadline = time.monotonic() + 30
        while not all(client.processing().values()) and time.monotonic() < deadline:
            time.sleep(0.01)
        victim.kill()
        yield from jobs[2:]

    with Executor(scheduler=address) as executor:
        remote = dict(executor.run(killing()))
    assert len(client.nthreads()) == 1
    before = set(psutil.Process().children())
    with Executor(2) as executor:
        local = dict(executor.run(jobs))
        for process in set(psutil.Process().children()) - before:
            assert not process.net_connections()
    for seed, _ in jobs:
        np.testing.assert_array_equal(remote[seed].outputs["val"], local[seed].outputs["val"])
