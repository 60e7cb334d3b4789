id: thesis-1
title: "Table 1: the size of the hypernymy data set"
metrics: [train-positive, train-negative, val-positive, val-negative, test-positive, test-negative]
layout: {rows: [dataset, group], columns: [metric], note: The numbers are counts of word pairs.}
settings: {analysis: sizes}
rows:
  - model: data
    settings: {dataset: hypenet-random}
    published: {all: [9942, 39533, 681, 2853, 3512, 14158]}
  - model: data
    settings: {dataset: hypenet-lexical}
    published: {all: [4067, 16268, 270, 1080, 1322, 5288]}
