id: thesis-14
title: "Table 14: where the Spanish hypernymy pairs come from"
metrics: [pairs]
layout:
  rows: [variant]
  columns: [metric]
  note: The published counts of random pairs and co-hyponyms are approximate.
names:
  source=wordnet-and-translated: WordNet and Shwartz together
  source=wordnet: WordNet
  source=translated: Shwartz, translated
  source=pattern: Pattern
  source=random: Random
  source=cohyponym: Co-hyponym
  source=antonym: Antonym
  source=meronym: Meronym
choices:
  - The authors' files do not name a pair's source, so we count the distinct pairs by which the versions of their random
    split differ.
  - The files do not distinguish wordnet pairs from translated ones, nor co-hyponyms from the random pairs that were
    added with them.
profiles:
  smoke: {run: false}
rows:
  - model: data
    settings: {dataset: spanish_hypernymy-random, analysis: spanish-sources}
    published:
      source=wordnet: [27861]
      source=translated: [3798]
      source=pattern: [2731]
      source=random: [90000]
      source=cohyponym: [45000]
      source=antonym: [1107]
      source=meronym: [5940]
