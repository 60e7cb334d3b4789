id: thesis-16
title: "Table 16: order embeddings for Spanish"
tolerance: 0.03
figure: comparison
layout:
  blocks: [variant]
  rows: [model]
  columns: [dataset, metric]
  note: The rows +cohyp and +pattern are also trained on co-hyponyms, and on pairs extracted with patterns.
names:
  headline: (a) Test set without co-hyponyms
  cohypo-test: (b) Test set with co-hyponyms
  spacy-only: spaCy's vectors only
  no-dropout: No dropout
published_vectors: "fasttext:cc.es.300"
choices:
  - The rows without a variant are the thesis's part (a), and the variant `cohypo-test` is its part (b).
  - The margin is not published, so we use chapter 5's. Dropout is not mentioned either; chapter 5's rate of 0.1 is
    better than none on validation (`no-dropout`).
  - The batch size is not published. At this learning rate, 512 gives steadier validation scores than chapter 5's 64.
  - The threshold is not published. We choose it on validation, since chapter 5's 0.02 rejects too many hypernyms here.
  - Every model is validated on the `base` file, which is the only validation file that was published.
  - The `base` and `cohypo` files were split independently, so the test pairs of one occur in the training file of the
    other. A row's `leak-free` score drops the test pairs that are in its own training file. A claim compares two rows on
    the pairs that neither was trained on.
settings:
  recipe: {model: order-selu-relu, hidden: [150, 150], output: 100, dropout: 0.1, learning_rate: 0.005,
           batch_size: 512, tune_threshold: true}
profiles: {full: {seeds: 5}, paper: {seeds: 5}}
claims:
  - {says: Every row reaches its published F1 on the base test sets, than: [published]}
  - {says: Every row reaches its published F1 on the test sets with co-hyponyms, than: [published], scored: cohypo-test}
  - {says: Training on co-hyponyms helps on the base test set, better: [order-cohypo], than: [order-base]}
  - {says: The gain from co-hyponyms survives without the leaked test pairs, better: [order-cohypo], than: [order-base], scored: leak-free}
  - {says: "Co-hyponyms help on the random test set that has them, without leaked pairs",
     better: [order-cohypo], than: [order-base], scored: cohypo-test+leak-free, datasets: [spanish_hypernymy-random]}
  - {says: Pairs from patterns help on the lexical split, better: [order-pattern], than: [order-base],
     datasets: [spanish_hypernymy-lexical]}
  - {says: Training on co-hyponyms hurts on the lexical test set that has them, better: [order-base], than: [order-cohypo],
     scored: cohypo-test, datasets: [spanish_hypernymy-lexical]}
rows:
  - model: order-base
    settings: {dataset: "spanish_hypernymy-random"}
    published: {all: [0.855, 0.904, 0.879], cohypo-test: [0.719, 0.946, 0.817]}
  - model: order-cohypo
    settings: {dataset: "spanish_hypernymy-random:cohypo"}
    published: {all: [0.857, 0.932, 0.893], cohypo-test: [0.847, 0.869, 0.858]}
  - model: order-pattern
    settings: {dataset: "spanish_hypernymy-random:basePattern"}
    published: {all: [0.86, 0.885, 0.872], cohypo-test: [0.742, 0.931, 0.826]}
  - model: order-pattern-cohypo
    settings: {dataset: "spanish_hypernymy-random:patternCohypo"}
    published: {all: [0.859, 0.93, 0.893], cohypo-test: [0.848, 0.87, 0.859]}
  - model: order-base
    settings: {dataset: "spanish_hypernymy-lexical"}
    published: {all: [0.823, 0.674, 0.741], cohypo-test: [0.744, 0.841, 0.789]}
  - model: order-cohypo
    settings: {dataset: "spanish_hypernymy-lexical:cohypo"}
    published: {all: [0.809, 0.827, 0.818], cohypo-test: [0.781, 0.716, 0.747]}
  - model: order-pattern
    settings: {dataset: "spanish_hypernymy-lexical:basePattern"}
    published: {all: [0.798, 0.766, 0.782], cohypo-test: [0.666, 0.857, 0.749]}
  - model: order-pattern-cohypo
    settings: {dataset: "spanish_hypernymy-lexical:patternCohypo"}
    published: {all: [0.802, 0.821, 0.811], cohypo-test: [0.759, 0.678, 0.716]}
controls:
  - variant: spacy-only
    about: spaCy's pruned fastText vectors alone, without the multilingual encoder's.
    settings: {seeds: 5, vectors: "spacy:es_core_news_md", recipe: {length: 1.4}}
    models: [order-base]
  - variant: no-dropout
    about: Without dropout.
    settings: {seeds: 5, recipe: {dropout: 0}}
    models: [order-base]
