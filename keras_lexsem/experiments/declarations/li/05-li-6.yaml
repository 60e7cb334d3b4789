id: li-6
title: "Li et al., Table 6: nearest sentences"
metrics: [right]
layout:
  note: The count is of the cases, out of two, in which the entailed sentence is the nearest.
choices:
  - The candidates are the SNLI sentences that the paper's table shows, and the distance is the word mover's distance.
settings:
  dataset: snli
  task: nearest-sentences
  method: {sample: 0.0001}
  options:
    cases:
      - - Two men waiting outside the door on a snowy night.
        - Some men are standing outside in the snow
        - Two people are indoors on a snowy night
        - Two men are sitting outside of a store on a sunny day
      - - A dog chases a dog toy on the grass.
        - A dog is running on the grass
        - A dog slips on the wet grass
        - A dog chases a cat onto the sofa
profiles: {full: {seeds: 1}, paper: {seeds: 1}}
rows:
  - {model: skipgram, published: {all: [0]}}
  - {model: jointrcm, settings: {method: &own {sample: 0.001}}, published: {all: [0]}}
  - {model: wetd, settings: {method: *own}, published: {all: [0]}}
  - {model: dict2vec, published: {all: [0]}}
  - {model: nums, published: {all: [2]}}
