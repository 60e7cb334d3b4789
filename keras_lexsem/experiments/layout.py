"""How a declaration arranges its scores as a table. `docs/tables-and-figures.md` has examples."""

from typing import Annotated, Literal, Self

from pydantic import Field, model_validator

from keras_lexsem.schema import Strict

Dimension = Literal["model", "variant", "dataset", "subset", "group", "metric"]
"""What tells one score of a table from another. `subset` is a word class, and `group` a heading above metrics."""


class Layout(Strict):
    """The arrangement of an experiment's main table. Its other tables and its figure follow it.

    Attributes:
        blocks: The dimensions that divide the rows into blocks, each under a heading.
        rows: The dimensions that run down the table, outermost first.
        columns: The dimensions that run across it, outermost first.
        metrics: The metrics of the main table; by default, all. The others get a table of their own.
        percent: The metrics that are written as percentages, with one decimal fewer.
        decimals: How many decimals a score has.
        leading_zero: Whether to write 0.902 and not .902.
        bold: Whether to mark the best scores.
        published_as: A name for the published values, if they are not those of the row's own model.
        note: Sentences for the main table's caption.
    """

    blocks: tuple[Dimension, ...] = ()
    rows: tuple[Dimension, ...] = ()
    columns: tuple[Dimension, ...] = ()
    metrics: tuple[str, ...] = ()
    percent: tuple[str, ...] = ()
    decimals: Annotated[int, Field(ge=1, le=6)] = 3
    leading_zero: bool = True
    bold: bool = True
    published_as: str = ""
    note: str = ""

    @model_validator(mode="after")
    def _each_dimension_once(self) -> Self:
        placed = [*self.blocks, *self.rows, *self.columns]
        if repeated := [dimension for dimension in placed if placed.count(dimension) > 1]:
            raise ValueError(f"{repeated[0]} can be in only one of blocks, rows and columns")
        return self
