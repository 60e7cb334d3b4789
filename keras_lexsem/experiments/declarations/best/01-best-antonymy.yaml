id: best-antonymy
title: "Our best model of antonymy"
metrics: [f1, calibration-error]
named_only: [quick]
figure: comparison
layout: {metrics: [f1], published_as: Best in the thesis}
choices:
  - Every choice was made on validation pairs, and one recipe serves all the data sets. No lexicon or gloss is used.
  - The published values are the best of the thesis's tables, of any model; `best` is not the thesis's.
  - "The ablations `no-cosines`, `no-affixes`, `no-graph`, `networks-alone` and `one-network` take the same networks
    and fit the regression again."
  - F1 and the calibration error are for the forced choice between antonym and synonym, as in the papers. The word
    classes are pooled, and on the lexical split the training pairs that have a validation or test word are dropped.
settings: {recipe: {model: best-antonymy}}
profiles: {full: {seeds: 5}, paper: {seeds: 5}}
rows:
  - model: best
    settings: {dataset: nguyen2017, keep_model: true}
    published: {adjective: [0.902, null], verb: [0.917, null], noun: [0.877, null]}
  - model: best
    settings: {dataset: xie2021_lexical, keep_model: true}
    published: {adjective: [0.809, null], verb: [0.793, null], noun: [0.785, null]}
controls:
  - variant: static
    about: GloVe alone, without the sentence encoder. It is the like-for-like comparison with the papers.
    settings: {vectors: static-en}
    only: [smoke, quick, full, paper]
