id: li-5
title: "Li et al., Table 5: nearest words"
metrics: [antonyms]
layout:
  note: >-
    The count is of the antonyms of “continuous” and “precise” among the six nearest words of each. We counted the
    published ones in the paper's lists.
choices:
  - The paper lists the nearest words and gives no count, so the published count is one that we made from its lists.
settings:
  dataset: ppdb
  task: nearest-words
  method: {sample: 0.0001}
  options:
    words: [continuous, precise, red]
    antonyms: [discontinuous, noncontinuous, intermittent, imprecise, inexact, inaccurate]
profiles: {full: {seeds: 1}, paper: {seeds: 1}}
rows:
  - {model: skipgram, published: {all: [3]}}
  - {model: jointrcm, settings: {method: &own {sample: 0.001}}, published: {all: [2]}}
  - {model: wetd, settings: {method: *own}, published: {all: [0]}}
  - {model: dict2vec, published: {all: [3]}}
  - {model: umt, published: {all: [3]}}
  - {model: ums, published: {all: [0]}}
  - {model: bmts, published: {all: [1]}}
