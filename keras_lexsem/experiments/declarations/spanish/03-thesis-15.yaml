id: thesis-15
title: "Table 15: the size of the Spanish hypernymy data set"
metrics: [train-positive, train-negative, val-positive, val-negative, test-positive, test-negative]
layout: {rows: [dataset, metric], columns: [group], note: The numbers are counts of word pairs.}
settings: {analysis: sizes}
rows:
  - model: data
    settings: {dataset: spanish_hypernymy-random}
    published: {all: [18654, 55962, 1332, 3996, 6662, 19986]}
  - model: data
    settings: {dataset: spanish_hypernymy-lexical}
    published: {all: [8221, 24663, 513, 1539, 2506, 7518]}
