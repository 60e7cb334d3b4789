id: thesis-9
title: "Table 9: the size of the antonymy data set"
metrics: [train, val, test]
layout: {rows: [subset], columns: [metric], note: The numbers are counts of word pairs.}
rows:
  - model: data
    settings: {dataset: nguyen2017, analysis: sizes}
    published: {adjective: [5562, 398, 1986], verb: [2534, 182, 908], noun: [2836, 206, 1020]}
