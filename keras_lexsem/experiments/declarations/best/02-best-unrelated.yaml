id: best-unrelated
title: "Our best model of antonymy, on unrelated words"
metrics: [random-unrelated, related-unrelated, related-unrelated-at-95, calibration-error, changed-by-swap,
          cohyponym-unrelated, cohyponym-synonym, cohyponym-antonym]
named_only: [quick]
layout: {rows: [metric], columns: [dataset]}
choices:
  - Each share is of a kind of pair (`random`, `related`, `cohyponym`) that gets an answer. The related pairs are the test
    pairs. The random ones are their words paired anew within a word class, so they match in frequency. Some of them are
    related by chance.
  - "`related-unrelated-at-95` is what it would cost to call 95% of the random pairs unrelated."
  - The calibration error is that of the most probable of the three answers, on the related and random pairs together.
  - The co-hyponyms are WordNet's, among the test words. They are used for this table only.
settings: {recipe: {model: best-antonymy}, analysis: unrelated}
profiles: {smoke: {options: {cohyponyms: false}}, full: {seeds: 1}, paper: {seeds: 1}}
rows:
  - {model: best, settings: {dataset: nguyen2017}}
  - {model: best, settings: {dataset: xie2021_lexical}}
