id: thesis-11
title: "Table 11: outputs for unrelated pairs"
metrics: [cosine, siamese, parasiamese]
layout:
  rows: [variant]
  columns: [metric]
  note: >-
    The numbers are distances. Below 2.0, the siamese output predicts synonyms and the parasiamese output antonyms.
published_vectors: "fasttext:enwik9:5"
choices:
  - The pairs are those that the thesis lists. The model is Table 8's parasiamese network, with its first seed.
  - The training set has no unrelated pairs.
settings: {dataset: nguyen2017, analysis: distances, winner: parasiamese, adapted: {length: 4}}
profiles:
  full: &searched {seeds: 1, search: {trials: 200, fast: false}}
  paper: *searched
rows:
  - model: parasiamese
    published:
      pair=see/disturb: [0.579, 3.803, 3.866]
      pair=flee/cure: [0.534, 3.189, 3.764]
      pair=man/wolf: [0.507, 4.017, 2.649]
      pair=ascend/speak: [0.63, 1.927, 2.776]
      pair=safe/adverse: [0.475, 4.57, 0.625]
      pair=change/mature: [0.511, 1.118, 3.602]
      pair=cold/night: [0.48, 1.134, 1.98]
      pair=cold/day: [0.574, 3.727, 0.483]
      pair=warm/night: [0.462, 0.773, 0.658]
      pair=warm/day: [0.52, 0.733, 1.601]
