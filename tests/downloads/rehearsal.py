"""The `lexsem` command, scaled down, with a loopback server as the source of every public file.

`python rehearsal.py URL ARGUMENT...`. It is a process of its own because it changes the package's tables.
"""

import sys

from keras_lexsem.backend import prefer_jax

prefer_jax()


def redirect_downloads(url):
    from keras_lexsem.data import download, enwik9, transfer
    from keras_lexsem.data.building import princeton

    for name, source in download.sources().items():
        source["url"] = f"{url}/{name}"
    princeton._ARCHIVE_URL = f"{url}/{princeton.ARCHIVE}"
    # The files are not the real ones, and so have other checksums.
    download.check = enwik9.check = princeton.check = lambda *details: None
    transfer._FIRST_WAIT_SECONDS = 0.01


def scale_down():
    from keras_lexsem.experiments.declaration import Declaration
    from keras_lexsem.skipgram import methods
    from keras_lexsem.vectors import fasttext_training

    resolve = Declaration.resolve

    def small(self, *arguments):
        for row, settings in resolve(self, *arguments):
            search = settings.search and settings.search.model_copy(update={"trials": 1})
            method, recipe = {**settings.method, "dim": 8, "epochs": 1, "sample": 0}, {**settings.recipe, "hidden": [8]}
            options = {**settings.options, "epochs": 1} if settings.task == "cnn" else settings.options
            changes = {"search": search, "method": method, "recipe": recipe, "options": options}
            yield row, settings.model_copy(update={**changes, "seeds": 1, "epoch_cap": 1})

    Declaration.resolve = small
    fasttext_training._THESIS_DIM, methods._OWN_DEFAULTS["fasttext"]["buckets"] = 8, 100


def work_in_this_process():
    from keras_lexsem.training.parallel import executor

    def run(self, jobs, function=executor.run_job):
        return ((key, function(job)) for key, job in jobs)

    executor.Executor.run, executor.Executor.start = run, lambda self, jobs: None


if __name__ == "__main__":
    from keras_lexsem.cli.main import main

    redirect_downloads(sys.argv.pop(1))
    scale_down()
    work_in_this_process()
    main()
