id: best-hypernymy
title: "Our best model of hypernymy"
metrics: [f1, f1-by-hypernym, calibration-error]
named_only: [quick]
figure: comparison
layout: {metrics: [f1], published_as: Best in the thesis}
choices:
  - Every choice was made on validation pairs, and one recipe serves all the data sets. No lexicon or gloss is used.
  - The published values are the best of the thesis's tables, of any model on the same training file; `best` is not the thesis's.
  - "The ablations `no-cosines`, `no-affixes`, `no-graph`, `networks-alone` and `one-network` take the same networks
    and fit the regression again."
settings: {recipe: {model: best-hypernymy}}
profiles: {full: {seeds: 5}, paper: {seeds: 5}}
rows:
  - {model: best, settings: {dataset: hypenet-random}, published: {all: [0.905, null, null]}}
  - {model: best, settings: {dataset: hypenet-lexical}, published: {all: [0.801, null, null]}}
  - {model: best, settings: {dataset: spanish_hypernymy-random}, published: {all: [0.879, null, null]}}
  - {model: best, settings: {dataset: spanish_hypernymy-lexical}, published: {all: [0.741, null, null]}}
controls:
  - variant: static
    about: fastText alone, trained on the Wikipedia sample. It is the like-for-like comparison with the thesis.
    settings: {vectors: wikipedia-en}
    datasets: [hypenet-random, hypenet-lexical]
  - variant: static-es
    about: spaCy's pruned fastText vectors alone.
    settings: {vectors: static-es}
    datasets: [spanish_hypernymy-random, spanish_hypernymy-lexical]
