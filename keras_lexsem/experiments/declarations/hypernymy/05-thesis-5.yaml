id: thesis-5
title: "Table 5: false negatives"
metrics: [violation, called-hypernym]
layout:
  rows: [variant]
  columns: [metric]
  note: >-
    These are hypernym pairs that the thesis's model rejected. Each is written hyponym/hypernym, and is accepted (1) if
    its order violation is below 0.02.
published_vectors: "fasttext:enwik9:5"
choices:
  - Our model is Table 2's SELU-ReLU network on the lexical split, with its first seed.
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical, analysis: errors, options: {label: 1}}
    published:
      pair=building/structure: [null, 0]
      pair=contentment/happiness: [null, 0]
      pair=diver/swimmer: [null, 0]
      pair=cosmos/flower: [null, 0]
      pair=moment/present: [null, 0]
      pair=stubbs/historian: [null, 0]
      pair=sting/pain: [null, 0]
