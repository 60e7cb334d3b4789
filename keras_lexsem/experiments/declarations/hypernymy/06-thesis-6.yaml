id: thesis-6
title: "Table 6: false positives"
metrics: [violation, called-hypernym]
layout:
  rows: [variant]
  columns: [metric]
  note: >-
    These are negative pairs that the thesis's model accepted. Each is written hyponym/hypernym, and is accepted (1) if
    its order violation is below 0.02.
published_vectors: "fasttext:enwik9:5"
choices:
  - Our model is Table 2's SELU-ReLU network on the lexical split, with its first seed.
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical, analysis: errors, options: {label: 0}}
    published:
      pair=stump/tree: [null, 1]
      pair=rice/sake: [null, 1]
      pair=toffee/sugar: [null, 1]
      pair=nucleus/brain: [null, 1]
      pair=wjre/country: [null, 1]
      pair=edge/limb: [null, 1]
