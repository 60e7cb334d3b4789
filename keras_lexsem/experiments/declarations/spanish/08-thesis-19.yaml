id: thesis-19
title: "Table 19: Spanish antonymy, without reversed pairs in training"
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
  - {says: Every model reaches its published F1 without reversed pairs, than: [published]}
  - {says: The parasiamese network beats the two baselines, better: [parasiamese], than: [concat, siamese]}
  - {says: Pretraining helps the parasiamese network, better: [parasiamese], than: [parasiamese-no-pre]}
rows:
  - model: concat
    settings: {dataset: "camacho2022-random"}
    published: {all: [0.69, 0.66, 0.68]}
  - model: siamese
    settings: {dataset: "camacho2022-random"}
    published: {all: [0.41, 0.58, 0.48]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-random", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.85, 0.83, 0.84]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-random", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.79, 0.84, 0.81]}
  - model: parasiamese
    settings: {dataset: "camacho2022-random"}
    published: {all: [0.93, 0.87, 0.9]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-random"}
    published: {all: [0.91, 0.88, 0.89]}
  - model: concat
    settings: {dataset: "camacho2022-lexical"}
    published: {all: [0.59, 0.41, 0.48]}
  - model: siamese
    settings: {dataset: "camacho2022-lexical"}
    published: {all: [0.3, 0.45, 0.36]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-lexical", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.57, 0.51, 0.53]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-lexical", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.48, 0.62, 0.54]}
  - model: parasiamese
    settings: {dataset: "camacho2022-lexical"}
    published: {all: [0.52, 0.62, 0.56]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-lexical"}
    published: {all: [0.58, 0.58, 0.58]}
  - model: concat
    settings: {dataset: "camacho2022-graph"}
    published: {all: [0.59, 0.34, 0.43]}
  - model: siamese
    settings: {dataset: "camacho2022-graph"}
    published: {all: [0.26, 1.0, 0.41]}
  - model: parasiamese-no-pre
    settings: {dataset: "camacho2022-graph", recipe: {model: parasiamese, pretrain: false}}
    published: {all: [0.57, 0.4, 0.47]}
  - model: parasiamese-left-no-pre
    settings: {dataset: "camacho2022-graph", recipe: {model: parasiamese-left, pretrain: false}}
    published: {all: [0.62, 0.37, 0.46]}
  - model: parasiamese
    settings: {dataset: "camacho2022-graph"}
    published: {all: [0.59, 0.47, 0.52]}
  - model: parasiamese-left
    settings: {dataset: "camacho2022-graph"}
    published: {all: [0.58, 0.48, 0.53]}
