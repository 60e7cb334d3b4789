id: thesis-3
title: "Table 3 and Figure 20: less training data"
also: [thesis-fig20]
tolerance: 0.03
figure: training-share
named_only: [quick]
layout: {rows: [variant], columns: [dataset, metric], bold: false}
names: {train=0.01: 1%, train=0.05: 5%, train=0.1: 10%, train=0.2: 20%, train=0.3: 30%, train=0.5: 50%, train=0.8: 80%,
        train=1: 100%}
published_vectors: "fasttext:enwik9:5"
choices:
  - Each larger training set contains the smaller ones. The validation set stays whole.
  - The rows for all the training pairs are Table 2's, with its seeds.
  - The thesis tabulates precision and recall only. Its curve in the figure is the F1 that follows from them.
profiles: {full: {seeds: 5}, paper: {seeds: 5}}
claims:
  - {says: Every training share reaches its published F1, than: [published]}
  - {says: More training pairs give a higher F1, better: ["order-selu-relu:train=0.8"], than: ["order-selu-relu:train=0.1"]}
rows:
  - {model: order-selu-relu, variant: train=0.01, settings: {dataset: hypenet-random, train_share: 0.01},
     published: {all: [0.507, 0.458, null]}}
  - {model: order-selu-relu, variant: train=0.05, settings: {dataset: hypenet-random, train_share: 0.05},
     published: {all: [0.703, 0.899, null]}}
  - {model: order-selu-relu, variant: train=0.1, settings: {dataset: hypenet-random, train_share: 0.1},
     published: {all: [0.694, 0.904, null]}}
  - {model: order-selu-relu, variant: train=0.2, settings: {dataset: hypenet-random, train_share: 0.2},
     published: {all: [0.712, 0.916, null]}}
  - {model: order-selu-relu, variant: train=0.3, settings: {dataset: hypenet-random, train_share: 0.3},
     published: {all: [0.909, 0.869, null]}}
  - {model: order-selu-relu, variant: train=0.5, settings: {dataset: hypenet-random, train_share: 0.5},
     published: {all: [0.916, 0.866, null]}}
  - {model: order-selu-relu, variant: train=0.8, settings: {dataset: hypenet-random, train_share: 0.8},
     published: {all: [0.925, 0.862, null]}}
  - {model: order-selu-relu, variant: train=1, settings: {dataset: hypenet-random},
     published: {all: [0.932, 0.845, null]}}
  - {model: order-selu-relu, variant: train=0.01, settings: {dataset: hypenet-lexical, train_share: 0.01},
     published: {all: [0.0, 0.0, null]}}
  - {model: order-selu-relu, variant: train=0.05, settings: {dataset: hypenet-lexical, train_share: 0.05},
     published: {all: [0.495, 0.893, null]}}
  - {model: order-selu-relu, variant: train=0.1, settings: {dataset: hypenet-lexical, train_share: 0.1},
     published: {all: [0.495, 0.895, null]}}
  - {model: order-selu-relu, variant: train=0.2, settings: {dataset: hypenet-lexical, train_share: 0.2},
     published: {all: [0.574, 0.896, null]}}
  - {model: order-selu-relu, variant: train=0.3, settings: {dataset: hypenet-lexical, train_share: 0.3},
     published: {all: [0.583, 0.862, null]}}
  - {model: order-selu-relu, variant: train=0.5, settings: {dataset: hypenet-lexical, train_share: 0.5},
     published: {all: [0.611, 0.912, null]}}
  - {model: order-selu-relu, variant: train=0.8, settings: {dataset: hypenet-lexical, train_share: 0.8},
     published: {all: [0.63, 0.889, null]}}
  - {model: order-selu-relu, variant: train=1, settings: {dataset: hypenet-lexical},
     profiles: {full: {seeds: 10}, paper: {seeds: 10}}, published: {all: [0.74, 0.872, null]}}
