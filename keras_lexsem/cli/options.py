"""Arguments and options that several commands take."""

from pathlib import Path
from typing import Annotated

from typer import Argument, Option

Relation = Annotated[str, Argument(metavar="antonymy|hypernymy|relations")]
Pairs = Annotated[str, Argument(help="A file of word pairs, or a data set's name.")]
Columns = Annotated[
    str | None, Option(metavar="A,B[,LABEL]", help="The pairs' columns, by their names or their numbers from 1.")
]
Model = Annotated[Path, Argument(help="A folder that `lexsem train` wrote, or english or multilingual.")]
Profile = Annotated[str, Option(help="smoke, quick, full or paper.")]
Results = Annotated[Path, Option("--out", help="The folder that holds results/ and figures/.")]
Val = Annotated[str | None, Option(help="Validation pairs. Without them, some are held out.")]
Vectors = Annotated[str | None, Option(help="A vector file, spacy:PACKAGE, hf:MODEL, int8:MODEL or fasttext:CORPUS.")]
MovedVectors = Annotated[str | None, Option("--vectors", help="Where the model's vectors are, if they have moved.")]
ModelName = Annotated[
    str | None, Option("--model", help="best, finetuned, one of `lexsem list models`, or file.py:function.")
]
Config = Annotated[Path | None, Option(help="Hyperparameters, such as a search's best.yaml.")]
Seed = Annotated[int, Option(min=0, help="The same seed gives the same result.")]
Workers = Annotated[int | None, Option(help="Local processes; by default, one per core.")]
Scheduler = Annotated[str | None, Option(help="The address of a dask.distributed scheduler to train on.")]
VectorFile = Annotated[
    Path, Option("--out", help="The file: binary if it is .bin, and else text; add .gz to compress it.")
]
Force = Annotated[bool, Option("--force", help="Replace what is at --out.")]
Json = Annotated[bool, Option("--json", help="Print JSON.")]
