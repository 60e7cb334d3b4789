id: thesis-4
title: "Table 4: the confusion matrix on the lexical split"
metrics: [tn, fp, fn, tp]
layout: {rows: [group], columns: [metric], note: The numbers are counts of word pairs.}
published_vectors: "fasttext:enwik9:5"
choices:
  - Our model is Table 2's SELU-ReLU network on the lexical split, with its first seed.
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical}
    published: {all: [4883, 405, 169, 1153]}
