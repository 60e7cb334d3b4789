id: thesis-7
title: "Table 7: false positives with a debatable label"
metrics: [violation, called-hypernym]
layout:
  rows: [variant]
  columns: [metric]
  note: >-
    These are negative pairs that the thesis's model accepted, and whose labels the thesis finds debatable. Each is
    written hyponym/hypernym, and is accepted (1) if its order violation is below 0.02.
published_vectors: "fasttext:enwik9:5"
choices:
  - Our model is Table 2's SELU-ReLU network on the lexical split, with its first seed.
  - That the labels are debatable is the thesis's judgement, not ours.
profiles:
  full: {seeds: 1}
  paper: {seeds: 1}
rows:
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical, analysis: errors}
    published:
      pair=voltaire/writer: [null, 1]
      pair=bill mantlo/writer: [null, 1]
      pair=fledgling/novel: [null, 1]
      pair=summerland/novel: [null, 1]
      pair=sathyaraj/actor: [null, 1]
      pair=ferdinand de saussure/linguist: [null, 1]
      pair=menecrates/sculptor: [null, 1]
      pair=nicomedes/mathematician: [null, 1]
      pair=kofax/software: [null, 1]
      pair=encarta/encyclopedia: [null, 1]
      pair=abode/place: [null, 1]
      pair=beretta/weapon: [null, 1]
