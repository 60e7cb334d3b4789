id: thesis-18
title: "Table 18: Spanish antonymy, with reversed pairs in training"
tolerance: 0.02
layout: {rows: [model], columns: [dataset, metric], decimals: 2}
named_only: [quick]
published_vectors: "fasttext:wiki.es"
choices:
  - The thesis's data set is not public. Its rows are therefore only quoted, and ours, which run on the rebuilt set of
    Table 17, get no verdict.
  - The test set always has each pair in both word orders.
  - The siamese network is trained to bring antonyms close together. It is symmetric, so Tables 18 and 19 share its
    runs.
  - The thesis does not publish the hyperparameters that its searches found. The `paper` profile searches for each model
    and split, as the thesis did. The other profiles use chapter 6's layers and squared distance, with Adam, vectors of
    length 6 and a threshold chosen on validation.
settings:
  recipe: {reverse: false, optimizer: adam, learning_rate: 0.001, batch_size: 128, patience: 3, tune_threshold: true}
  adapted: {length: 6}
profiles:
  full: {seeds: 2}
  paper: {search: {trials: 200, fast: false}}
claims:
  - {says: Every model reaches its published F1 with reversed pairs, than: [published]}
  - {says: The parasiamese network beats the two baselines, better: [parasiamese], than: [concat, siamese]}
  - {says: Pretraining helps the parasiamese network, better: [parasiamese], than: [parasiamese-no-pre]}
rows:
  - model: concat
    settings: {dataset: "camacho2022-random:symmetric"}
    published: {all: [0.8, 0.76, 0.78]}
  - model: siamese
    settings: {dataset: "camacho2022-random"}
    published: {all: [0.41, 0.58, 0.48]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-random:symmetric", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.88, 0.85, 0.87]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-random:symmetric", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.89, 0.87, 0.88]}
  - model: parasiamese
    settings: {dataset: "camacho2022-random:symmetric"}
    published: {all: [0.92, 0.88, 0.9]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-random:symmetric"}
    published: {all: [0.88, 0.89, 0.89]}
  - model: concat
    settings: {dataset: "camacho2022-lexical:symmetric"}
    published: {all: [0.58, 0.5, 0.53]}
  - model: siamese
    settings: {dataset: "camacho2022-lexical"}
    published: {all: [0.3, 0.45, 0.36]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-lexical:symmetric", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.55, 0.57, 0.56]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-lexical:symmetric", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.47, 0.65, 0.55]}
  - model: parasiamese
    settings: {dataset: "camacho2022-lexical:symmetric"}
    published: {all: [0.46, 0.66, 0.55]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-lexical:symmetric"}
    published: {all: [0.56, 0.58, 0.57]}
  - model: concat
    settings: {dataset: "camacho2022-graph:symmetric"}
    published: {all: [0.64, 0.33, 0.44]}
  - model: siamese
    settings: {dataset: "camacho2022-graph"}
    published: {all: [0.26, 1.0, 0.41]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-graph:symmetric", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.61, 0.45, 0.52]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-graph:symmetric", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.58, 0.4, 0.47]}
  - model: parasiamese
    settings: {dataset: "camacho2022-graph:symmetric"}
    published: {all: [0.61, 0.5, 0.55]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-graph:symmetric"}
    published: {all: [0.6, 0.49, 0.54]}
