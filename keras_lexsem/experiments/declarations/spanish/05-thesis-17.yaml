id: thesis-17
title: "Table 17: the size of the Spanish antonymy data set"
metrics: [train-positive, train-negative, val-positive, val-negative, test-positive, test-negative]
layout: {rows: [dataset, group], columns: [metric], note: The numbers are counts of word pairs.}
names: {train-positive: Antonyms, val-positive: Antonyms, test-positive: Antonyms,
        train-negative: Synonyms, val-negative: Synonyms, test-negative: Synonyms}
choices:
  - The thesis's data set is not public, so we rebuild one like it. Ours has the antonyms of the Spanish wordnet, and a
    sample of the synonyms of that wordnet and of OpenThesaurus, sized to give the thesis's share of antonyms. Only
    words in our subtitle frequency list are used.
  - Where the wordnet marks two synsets as antonyms, we pair all their lemmas, which adds noise.
settings: {analysis: sizes, options: {unordered: true}}
rows:
  - model: data
    settings: {dataset: camacho2022-random}
    published: {all: [47720, 244378, 3592, 18394, 12828, 65693]}
  - model: data
    settings: {dataset: camacho2022-lexical}
    published: {all: [28571, 132772, 3684, 18803, 7498, 37503]}
  - model: data
    settings: {dataset: camacho2022-graph}
    published: {all: [27124, 77200, 6647, 18919, 13357, 38017]}
