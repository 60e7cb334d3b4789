"""An experiment's tables, as text and structure that any format can show.

`scores` labels each number, `arrangement` decides which labels run down and across, `pivot` fills in the grid, and
`score_tables` divides the numbers among the main table and the others. `listings` has the tables that are plain lists.
"""

from keras_lexsem.report.section import Section
from keras_lexsem.report.tables import listings
from keras_lexsem.report.tables.grid import Table
from keras_lexsem.report.tables.kinds import KINDS, METRICS
from keras_lexsem.report.tables.score_tables import score_tables

SUFFIXES = (*(kind.suffix for kind in KINDS), listings.VALIDATION_SUFFIX, listings.COMPARISONS_SUFFIX)
"""What follows the ID in the names of an experiment's further tables. Its lists are `list1`, `list2` and so on."""


def tables_of(section: Section) -> list[Table]:
    """Return an experiment's tables. The main one, whose name is the experiment's ID, comes first."""
    name, tables = section.manifest.id, list(score_tables(section))
    for number, listing in enumerate(listings.listings_of(section), 1):
        table = listings.listing_table(section, listing, number)
        # Of a case study, the paper shows the list itself, so the counts that we make from it come second.
        if listing.task and [item.name for item in tables] == [name]:
            counts = tables[0]._replace(name=f"{name}-{METRICS.suffix}", heading="Counts, beside the published ones")
            tables = [table._replace(name=name), counts]
        else:
            tables.append(table)
    tables += [listings.validation_table(section), listings.comparison_table(section)]
    return [table for table in tables if table.panels[0].rows]
