"""One experiment's results, from which its tables, its figure and its part of the report are made."""

import re
from collections.abc import Iterable, Mapping
from functools import cached_property
from pathlib import Path

from keras_lexsem.errors import LexsemError
from keras_lexsem.experiments.catalogue import declarations, is_ours, paper_of
from keras_lexsem.experiments.declaration import is_winning_trial
from keras_lexsem.experiments.manifest import Manifest, ManifestRow, read_manifests, read_records
from keras_lexsem.experiments.records import Record
from keras_lexsem.report.agreement import compute_agreement
from keras_lexsem.report.captions import setup_sentences
from keras_lexsem.report.cells import cells_of
from keras_lexsem.report.claims import Finding
from keras_lexsem.report.comparisons import comparisons
from keras_lexsem.report.names import Names
from keras_lexsem.report.reference import Reference, is_reference_directory, read_references

OUR_MODELS, USERS_OWN = "Our own models", "Your rows and experiments"
"""The groups that a report has besides the two papers."""

_ITEM_KINDS = ("Table", "Figure", "Appendix")
_ITEM = re.compile(rf"({'|'.join(_ITEM_KINDS)}) (\w+)")


class Section:
    """An experiment's manifest, records, cells and findings, with the layout and names that present them.

    Args:
        manifest: The experiment as it was run.
        records: Its records by key.
        committed: The same experiment in the reference, if the findings are to be compared with it.
    """

    def __init__(self, manifest: Manifest, records: Mapping[str, Record], committed: Reference | None = None) -> None:
        self.manifest, self.records, self.committed = manifest, records, committed
        self.cells = cells_of(manifest, records)
        self.paper = paper_of(manifest.id)
        # The package's experiments are presented as they are declared now, even from an older release's results.
        declared = declarations().get(manifest.id, manifest)
        self.layout = declared.layout
        # A row that a user has added keeps the name that the user gave it.
        added = {name: name for claim in manifest.claims if claim.added for name in claim.better}
        self.names = Names(declared.names | added)

    @cached_property
    def findings(self) -> list[Finding]:
        """Its claims, with the comparisons that they rest on."""
        manifest, records, findings = self.manifest, self.records, []
        for claim in manifest.claims:
            agreement = compute_agreement(manifest, claim, records, self.committed) if self.committed else None
            compared = list(comparisons(manifest, claim, records))
            findings.append(Finding(manifest.id, claim, compared, self.names, agreement))
        return findings

    @property
    def headline_rows(self) -> list[ManifestRow]:
        """The rows that were run, without the controls and the winning trials."""
        rows = (row for row in self.manifest.rows if row.records and not is_winning_trial(row.variant))
        return [row for row in rows if not self.manifest.is_control(row.variant)]

    def get_published_caveats(self, rows: Iterable[ManifestRow]) -> list[str]:
        """Return the caveats on the published values of some rows.

        Args:
            rows: The rows whose published values are shown.

        Returns:
            Each distinct sentence that the manifest's `published_caveats` has for them.
        """
        caveats = (self.manifest.published_caveats.get(row.name) for row in rows)
        return list(dict.fromkeys(filter(None, caveats)))

    def setup_sentences(self, rows: Iterable[ManifestRow]) -> list[str]:
        """Return the sentences of a caption that say what some of its rows were run on."""
        distinct = {id(row): row for row in rows}.values()
        controls = [row for row in distinct if self.manifest.is_control(row.variant)]
        others = [row for row in distinct if not self.manifest.is_control(row.variant)]
        return setup_sentences(others, self.names, controls)

    @property
    def first_record(self) -> Record:
        """The record that a figure of a single run is drawn from."""
        return next(iter(self.records.values()))

    @property
    def group(self) -> str:
        """The paper that it reproduces, or else `OUR_MODELS` or `USERS_OWN`."""
        return self.paper or (OUR_MODELS if is_ours(self.manifest.id) else USERS_OWN)

    @property
    def reference(self) -> str:
        """What the paper calls it, such as `Table 12`; or its ID, if it is not from a paper."""
        item = _ITEM.search(self.manifest.title)
        return item[0] if item and self.paper else self.manifest.id

    def caption_title(self, kind: str = "Table") -> str:
        """Return the opening of a caption, which names the `Table` or `Figure` of the paper that it follows."""
        if not self.paper:
            return self.manifest.title.rstrip(".")
        items, _, subject = self.manifest.title.partition(": ")
        item = next((found[0] for found in _ITEM.finditer(items) if found[1] == kind), self.reference)
        return f"{subject[:1].upper()}{subject[1:]}, after {item} of {self.paper}"


# The last section that was read under each ID. Its intervals take seconds to resample, so it is used again for as
# long as its manifest, records and reference are unchanged.
_last_read: dict[str, Section] = {}


def read_sections(results: Path) -> list[Section]:
    """Return the experiments of a results folder: the package's in the order that they run in, then a user's own."""
    order = {name: number for number, name in enumerate(declarations())}
    manifests = sorted(read_manifests(results), key=lambda manifest: order.get(manifest.id, len(order)))
    if not manifests:
        raise LexsemError(f"{results} has no results; run `lexsem reproduce --profile {results.name}` first")
    # The reference's own files must follow from its records alone, so they are not compared with an earlier version.
    with_claims = [manifest.id for manifest in manifests if manifest.claims]
    references = read_references(results, with_claims) if with_claims and not is_reference_directory(results) else {}
    for manifest in manifests:
        records, known = read_records(results, manifest), _last_read.get(manifest.id)
        committed = references.get(manifest.id)
        if committed and (committed.manifest, committed.records) == (manifest, records):
            committed = None  # a copy of the reference
        if not known or (known.manifest, known.records, known.committed) != (manifest, records, committed):
            _last_read[manifest.id] = Section(manifest, records, committed)
    return [_last_read[manifest.id] for manifest in manifests]


def by_group(sections: Iterable[Section]) -> dict[str, list[Section]]:
    """Group sections by paper. Within a paper the tables come first, by number, then the figures and appendices."""

    def place_in_paper(section: Section) -> tuple[int, str]:
        item = _ITEM.fullmatch(section.reference)
        return (_ITEM_KINDS.index(item[1]), item[2].zfill(3)) if item else (0, "")

    groups: dict[str, list[Section]] = {}
    for section in sections:
        groups.setdefault(section.group, []).append(section)
    return {group: sorted(members, key=place_in_paper) for group, members in groups.items()}
