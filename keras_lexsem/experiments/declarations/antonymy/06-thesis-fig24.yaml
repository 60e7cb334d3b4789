id: thesis-fig24
title: "Figure 24: the two poles of the encoded space"
metrics: []
figure: word-map
published_vectors: "fasttext:enwik9:5"
choices:
  - The thesis does not list its words. We take the validation pair whose words have the most links, and the antonyms
    and synonyms around it. Some of those are training pairs, so the figure illustrates the model and does not test it.
  - The model is Table 8's parasiamese network, with its first seed.
settings: {dataset: nguyen2017, analysis: word-map, winner: parasiamese, adapted: {length: 4}}
profiles:
  full: &searched {seeds: 1, search: {trials: 200, fast: false}}
  paper: *searched
rows:
  - model: parasiamese
    settings: {options: {chains: ["", F, FF], synonyms: true}}
