"""The entry point, which turns a user's mistake into one line."""

import atexit
import gc
import io
import os
import signal
import sys
from importlib.metadata import version
from typing import Annotated

import typer

from keras_lexsem.backend import prefer_jax
from keras_lexsem.cli import datasets, embedding, experiments, modelling
from keras_lexsem.console import say
from keras_lexsem.errors import LexsemError
from keras_lexsem.interrupts import remembering_interrupts

app = typer.Typer(
    help="Antonymy, hypernymy and synonymy: reproduce two papers, or train on your own words.",
    add_completion=False,
    pretty_exceptions_enable=False,
)


def _print_version(requested: bool) -> None:
    if requested:
        print(f"keras-lexsem {version('keras-lexsem')}")
        raise typer.Exit


@app.callback()
def _parse_global_options(
    _: Annotated[
        bool, typer.Option("--version", callback=_print_version, is_eager=True, help="Print the version.")
    ] = False,
) -> None:
    pass


for module in (experiments, modelling, embedding, datasets):
    app.add_typer(module.app)


def _skip_last_collection() -> None:
    """Exit sooner, unless PyTorch has loaded Triton, which would print each object that is left as a leak."""
    if "triton" not in sys.modules:
        gc.freeze()


def main() -> None:
    """Run the command line."""
    prefer_jax()
    # Imports and large files make many objects and little garbage. Looking for it took a quarter of a short command.
    gc.set_threshold(100_000)
    atexit.register(_skip_last_collection)
    if isinstance(sys.stdout, io.TextIOWrapper):
        sys.stdout.reconfigure(encoding="utf-8")
    try:
        with remembering_interrupts():
            status = app(sys.argv[1:] or ["--help"], prog_name="lexsem", standalone_mode=False)
        sys.exit(status)
    except KeyboardInterrupt:
        sys.exit(128 + signal.SIGINT)
    except BrokenPipeError:  # as after `| head`
        os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        sys.exit(128 + signal.SIGPIPE)
    except typer.TyperException as error:
        message, status = error.format_message(), 2
    except LexsemError as error:
        message, status = str(error), 1
    except OSError as error:
        message, status = f"{error.filename}: {error.strerror}" if error.filename else str(error), 1
    say(f"lexsem: {' '.join(message.splitlines())}")
    sys.exit(status)
