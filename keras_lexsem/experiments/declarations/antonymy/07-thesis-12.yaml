id: thesis-12
title: "Table 12: repelling parasiamese networks"
tolerance: 0.02
figure: comparison
layout:
  blocks: [dataset]
  rows: [model]
  columns: [subset, metric]
  leading_zero: false
  note: Sym is the symmetric variant and HTwin the half-twin one.
names:
  appendix-a: Appendix A's settings
  disjoint: Leak-free, with disjoint words
  glove: GloVe
  common-crawl: cc.en.300
  reversed: Both word orders
  no-prefix-flag: Without the prefix flag
  length=1: Vectors of length 1
  length=4: Vectors of length 4
  adjectives-alone: Trained on adjectives only
  verbs-alone: Trained on verbs only
  nouns-alone: Trained on nouns only
published_vectors: "fasttext:cc.en.300"
choices:
  - The encoder's layers have 300, 900, 900 and 300 units, and the distances are squared.
  - The contrastive half-twin symmetric network gets its margins and batch size from a fast search of 100 trials on each
    split, and its threshold from validation. `quick` does not search. There, and for the other repelling
    networks, we keep Appendix A's values, except in `paper`, which searches for every row as the thesis did.
  - A symmetric network (Sym) adds the left and right versions of both distances, which doubles the siamese distance.
    In a half-twin network, the siamese distance applies the left encoder to both words.
  - One model is trained on all the word classes. The thesis counts all 12,732 pairs of the lexical split and gives one
    validation score for each row, so we pool that split's classes without dropping a pair. That puts test words and
    117 test pairs into training. The leak-free score is `disjoint`.
  - The parasiamese row is Table 8's last, on Table 8's vectors, as in the thesis. `common-crawl` runs it on this table's.
  - A contrastive model predicts antonyms when the parasiamese distance is below the acceptance threshold.
  - A triplet model predicts antonyms when the siamese distance exceeds the parasiamese one by more than its margin.
    Appendix A makes the margin the acceptance threshold, and this reading gives the thesis's high precision and low
    recall on the lexical split.
  - MoE-ASD is trained here, on the same vectors and pooled pairs as its rivals, with its authors' hyperparameters and
    their flag for negating prefixes. The controls on one word class follow their protocol.
  - Vectors other than the whole of `cc.en.300` are scaled to length 2, which was chosen on validation for GloVe. The
    controls `length=1` and `length=4` vary it.
  - >-
    `leak-free` scores the same model on only those test pairs that are not in the training set, in either word order.
settings: {dataset: nguyen2017, keep_lexical: false, adapted: {length: 2}}
profiles:
  full: {seeds: 10}
  paper: {seeds: 10, search: {trials: 100, fast: false}}
published_caveats:
  moe-asd: MoE-ASD's published scores are on wiki-news-300d-1M, with one model for each word class.
claims:
  - {says: Every row reaches its published F1 on the random split, than: [published], datasets: [nguyen2017]}
  - {says: Every row reaches its published F1 on the lexical split, than: [published], datasets: &lexical [xie2021_lexical]}
  - {says: The best network beats Distiller, better: &best [contrastive-htwin-sym], than: [distiller]}
  - {says: The best network beats MoE-ASD on the random split, better: *best, than: [moe-asd], datasets: [nguyen2017]}
  - {says: The best network beats MoE-ASD on the lexical split, better: *best, than: [moe-asd], datasets: *lexical}
  - says: The symmetric repelling networks beat the parasiamese one
    better: [contrastive-sym, contrastive-htwin-sym, triplet-sym, triplet-htwin-sym]
    than: [parasiamese]
  - says: The symmetric networks beat the parasiamese one without leaked pairs
    better: [contrastive-sym, contrastive-htwin-sym, triplet-sym, triplet-htwin-sym]
    than: [parasiamese]
    scored: leak-free
  - {says: Symmetry helps the contrastive half-twin, better: [contrastive-htwin-sym], than: [contrastive-htwin]}
  - {says: Symmetry helps the triplet half-twin, better: [triplet-htwin-sym], than: [triplet-htwin]}
  - says: The contrastive half-twin is the best of the symmetric networks
    better: [contrastive-htwin-sym]
    than: [contrastive-sym, triplet-sym, triplet-htwin-sym]
rows:
  - model: moe-asd
    published: {adjective: [0.878, 0.907, 0.892], verb: [0.895, 0.92, 0.908], noun: [0.841, 0.9, 0.869]}
  - model: distiller
    settings: {run: false}
    published: {adjective: [0.854, 0.917, 0.884], verb: [0.871, 0.912, 0.891], noun: [0.823, 0.866, 0.844]}
  - model: parasiamese
    settings: {published_vectors: "fasttext:enwik9:5", winner: parasiamese, adapted: {length: 4}}
    profiles:
      full: &search {search: {trials: 200, fast: false}}
      paper: *search
    published: {adjective: [0.855, 0.857, 0.856], verb: [0.864, 0.921, 0.891], noun: [0.837, 0.859, 0.848]}
  - model: contrastive
    published_val_f1: 0.903
    published: {adjective: [0.903, 0.87, 0.886], verb: [0.862, 0.919, 0.889], noun: [0.858, 0.82, 0.839]}
  - model: contrastive-sym
    published_val_f1: 0.907
    published: {adjective: [0.878, 0.91, 0.894], verb: [0.863, 0.945, 0.902], noun: [0.845, 0.875, 0.859]}
  - model: contrastive-htwin
    published_val_f1: 0.888
    published: {adjective: [0.875, 0.909, 0.892], verb: [0.813, 0.907, 0.857], noun: [0.815, 0.89, 0.851]}
  - model: contrastive-htwin-sym
    settings: {winner: contrastive-htwin-sym-random}
    profiles: &searched {full: {search: {trials: 100, fast: true}}}
    published_val_f1: 0.919
    published: {adjective: [0.898, 0.906, 0.902], verb: [0.89, 0.945, 0.917], noun: [0.88, 0.874, 0.877]}
  - model: triplet
    published_val_f1: 0.896
    published: {adjective: [0.887, 0.878, 0.883], verb: [0.863, 0.916, 0.889], noun: [0.848, 0.843, 0.846]}
  - model: triplet-sym
    published_val_f1: 0.904
    published: {adjective: [0.898, 0.859, 0.878], verb: [0.874, 0.934, 0.903], noun: [0.856, 0.851, 0.853]}
  - model: triplet-htwin
    published_val_f1: 0.889
    published: {adjective: [0.87, 0.866, 0.868], verb: [0.854, 0.866, 0.86], noun: [0.808, 0.8, 0.804]}
  - model: triplet-htwin-sym
    published_val_f1: 0.912
    published: {adjective: [0.926, 0.856, 0.89], verb: [0.905, 0.925, 0.915], noun: [0.889, 0.831, 0.859]}
  - model: moe-asd
    settings: {dataset: xie2021_lexical}
    published: {adjective: [0.808, 0.81, 0.809], verb: [0.83, 0.693, 0.753], noun: [0.846, 0.722, 0.776]}
  - model: contrastive-htwin-sym
    settings: {dataset: xie2021_lexical, winner: contrastive-htwin-sym-lexical}
    profiles: *searched
    published_val_f1: 0.814
    published: {adjective: [0.756, 0.868, 0.808], verb: [0.766, 0.823, 0.793], noun: [0.77, 0.8, 0.785]}
  - model: triplet-htwin-sym
    settings: {dataset: xie2021_lexical, recipe: {batch_size: 128, threshold: 7.5}}
    published_val_f1: 0.714
    published: {adjective: [0.831, 0.643, 0.725], verb: [0.826, 0.642, 0.723], noun: [0.86, 0.634, 0.73]}
controls:
  - variant: disjoint
    about: Without the 1,890 training pairs that have a validation or test word of any class, and without the validation
      pairs that have a test word.
    settings: {seeds: 5, keep_lexical: true}
    datasets: *lexical
  - variant: appendix-a
    about: The margins, threshold and batch size that the thesis's search found.
    settings: {seeds: 5, search: null, winner: null}
    models: *best
    datasets: [nguyen2017]
  - variant: appendix-a
    about: The margins, threshold and batch size that the thesis's search found.
    settings: {seeds: 5, search: null, winner: null,
               recipe: {batch_size: 256, positive_margin: 6.2, threshold: 8.4, negative_margin: 8.9}}
    models: *best
    datasets: *lexical
  - variant: glove
    about: GloVe's vectors.
    settings: {seeds: 5, vectors: static-en}
    models: [contrastive-htwin-sym, moe-asd]
  - variant: common-crawl
    about: This table's vectors, scaled to length 4, in place of Table 8's.
    settings: {seeds: 5, vectors: "thesis:cc.en.300", published_vectors: "fasttext:cc.en.300", recipe: {length: 4}}
    models: [parasiamese]
  - variant: reversed
    about: Trained on each pair in both word orders, which the thesis states for its parasiamese network only.
    settings: {seeds: 5, recipe: {reverse: true}}
    models: [contrastive-htwin, triplet, triplet-htwin]
  - variant: no-prefix-flag
    about: Without the flag for negating prefixes, which the thesis's networks do not get either.
    settings: {seeds: 5, recipe: {prefix_flag: false}}
    models: &moe [moe-asd]
  - {variant: adjectives-alone, about: Trained on the adjectives only., settings: {seeds: 5, subset: adjective}, models: *moe}
  - {variant: verbs-alone, about: Trained on the verbs only., settings: {seeds: 5, subset: verb}, models: *moe}
  - {variant: nouns-alone, about: Trained on the nouns only., settings: {seeds: 5, subset: noun}, models: *moe}
  - variant: length=1
    about: The vectors are scaled to length 1.
    settings: {seeds: 5, recipe: {length: 1}}
    models: &scaled [moe-asd, contrastive-htwin, triplet-htwin-sym]
  - variant: length=4
    about: The vectors are scaled to length 4.
    settings: {seeds: 5, recipe: {length: 4}}
    models: *scaled
