id: thesis-2
title: "Table 2: order embeddings for hypernymy"
metrics: [precision, recall, f1, f1-by-hypernym]
tolerance: 0.03
figure: comparison
layout: {rows: [model], columns: [dataset, metric], metrics: [precision, recall, f1]}
names: {glove: GloVe}
published_vectors: "fasttext:enwik9:5"
choices:
  - The main score is the mean over seeds. `best-of-3` follows the thesis's protocol, and takes the run that is best on
    validation among the first three.
  - A pair is accepted if its order violation is below 0.02. `tuned-threshold` scores the same epoch with a threshold
    that is chosen on validation.
  - In SELU-ReLU and tanh-sigmoid, the second activation is that of the output layer. Dropout follows each hidden layer.
  - The patience is not published. We use 5 epochs, as in chapter 8.
  - A term of several words is given to fastText as one string, joined by underscores.
  - Five hypernyms account for most of the lexical split's positive test pairs, which makes its scores unstable. It
    therefore gets ten seeds, and the metric `f1-by-hypernym`, which gives equal weight to every hypernym that has a
    positive test pair.
settings: {best_of: 3}
profiles: {full: {seeds: 5}, paper: {seeds: 5}}
claims:
  - {says: Every encoder reaches its published F1 on the random split, than: [published], datasets: [hypenet-random]}
  - {says: Every encoder reaches its published F1 on the lexical split, than: [published], datasets: [hypenet-lexical]}
  - {says: Order embeddings beat HypeNET on the random split, better: [order-relu], than: [hypenet-integrated],
     datasets: [hypenet-random]}
  - {says: Order embeddings beat HypeNET on the lexical split, better: [order-selu-relu], than: [hypenet-integrated],
     datasets: [hypenet-lexical]}
  - {says: ReLU is the best encoder on the random split, better: [order-relu], than: [order-selu-relu, order-tanh-sigmoid],
     datasets: [hypenet-random]}
  - {says: SELU-ReLU is the best encoder on the lexical split, better: [order-selu-relu],
     than: [order-relu, order-tanh-sigmoid], datasets: [hypenet-lexical]}
rows:
  - model: best-distributional
    settings: {dataset: hypenet-random, run: false}
    published: {all: [0.901, 0.637, 0.746, null]}
  - model: hypenet-integrated
    settings: {dataset: hypenet-random, run: false}
    published: {all: [0.913, 0.89, 0.901, null]}
  - model: order-relu
    settings: {dataset: hypenet-random}
    published: {all: [0.936, 0.876, 0.905, null]}
  - model: order-selu-relu
    settings: {dataset: hypenet-random}
    published: {all: [0.932, 0.845, 0.887, null]}
  - model: order-tanh-sigmoid
    settings: {dataset: hypenet-random}
    published: {all: [0.967, 0.836, 0.897, null]}
  - model: best-distributional
    settings: {dataset: hypenet-lexical, run: false}
    published: {all: [0.754, 0.551, 0.637, null]}
  - model: hypenet-integrated
    settings: {dataset: hypenet-lexical, run: false}
    published: {all: [0.809, 0.617, 0.7, null]}
  - model: order-relu
    settings: {dataset: hypenet-lexical}
    profiles: {full: {seeds: 10}, paper: {seeds: 10}}
    published: {all: [0.958, 0.615, 0.749, null]}
  - model: order-selu-relu
    settings: {dataset: hypenet-lexical, keep_model: true}
    profiles: {full: {seeds: 10}, paper: {seeds: 10}}
    published: {all: [0.74, 0.872, 0.801, null]}
  - model: order-tanh-sigmoid
    settings: {dataset: hypenet-lexical}
    profiles: {full: {seeds: 10}, paper: {seeds: 10}}
    published: {all: [0.788, 0.756, 0.771, null]}
  - model: order-selu-relu
    variant: by-hypernym
    settings: {dataset: hypenet-lexical, analysis: by-hypernym, best_of: null}
    profiles: {full: {seeds: 10}, paper: {seeds: 10}}
controls:
  - variant: glove
    about: GloVe's vectors, with the mean of its words for a term of several.
    settings: {seeds: 5, vectors: static-en, best_of: null}
    datasets: [hypenet-lexical]
    models: [order-relu, order-selu-relu]
