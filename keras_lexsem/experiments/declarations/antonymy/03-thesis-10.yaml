id: thesis-10
title: "Table 10: outputs for antonyms and synonyms"
metrics: [cosine, siamese, parasiamese]
layout:
  rows: [variant]
  columns: [metric]
  note: >-
    The numbers are distances. The first 15 pairs are antonyms and the rest synonyms. Below 2.0, the siamese output
    predicts synonyms and the parasiamese output antonyms.
published_vectors: "fasttext:enwik9:5"
choices:
  - The pairs are those that the thesis lists. The model is Table 8's parasiamese network, with its first seed.
settings: {dataset: nguyen2017, analysis: distances, winner: parasiamese, adapted: {length: 4}}
profiles:
  full: &searched {seeds: 1, search: {trials: 200, fast: false}}
  paper: *searched
rows:
  - model: parasiamese
    published:
      pair=cold/warm: [0.327, 3.051, 1.01]
      pair=cold/hot: [0.367, 3.576, 0.801]
      pair=raw/hot: [0.467, 5.398, 1.424]
      pair=peace/war: [0.448, 6.167, 0.367]
      pair=stupid/clever: [0.406, 7.635, 1.192]
      pair=stretch/contract: [0.526, 4.351, 0.354]
      pair=love/hate: [0.378, 2.771, 0.153]
      pair=reject/take: [0.528, 2.341, 0.66]
      pair=close/harsh: [0.544, 4.11, 0.682]
      pair=small/large: [0.178, 4.076, 0.302]
      pair=auntie/uncle: [0.351, 1.721, 0.561]
      pair=day/night: [0.366, 1.098, 0.803]
      pair=sloping/vertical: [0.331, 0.254, 2.687]
      pair=hot/cool: [0.253, 1.753, 2.239]
      pair=invisible/visible: [0.137, 1.816, 2.11]
      pair=change/mutate: [0.593, 0.853, 4.879]
      pair=ample/large: [0.398, 0.115, 4.05]
      pair=flee/depart: [0.499, 0.682, 3.958]
      pair=cure/heal: [0.332, 0.646, 5.769]
      pair=elegant/classy: [0.48, 0.964, 5.917]
      pair=herald/hail: [0.507, 0.752, 5.826]
      pair=live/exist: [0.527, 0.126, 4.737]
      pair=agitate/disturb: [0.282, 0.627, 4.683]
      pair=chop/divide: [0.657, 1.56, 4.085]
      pair=sturdy/hardy: [0.333, 1.894, 3.493]
      pair=stout/robust: [0.541, 1.903, 4.361]
      pair=scatter/dot: [0.477, 2.05, 1.402]
      pair=fizzle/fail: [0.437, 3.706, 3.464]
      pair=see/discern: [0.501, 3.878, 3.724]
