id: li-2
title: "Li et al., Table 2: word analogies"
metrics: [accuracy, mean-rank, simlex, wordsim]
layout: {rows: [model], columns: [metric], metrics: [accuracy, mean-rank], percent: [accuracy]}
names: {accuracy: Analogy accuracy}
choices:
  - The paper does not give the alpha of its tables. We use 0.15, the middle of its range. The minimum word count is
    gensim's, 5.
  - The paper does not give its subsampling threshold either. We use 0.0001, which fits Table 3's mean distances best.
    JointRCM and WE-TD keep word2vec's 0.001, and so does every method in the `quick` profile, whose text is short.
  - UMS loses accuracy here. Most of the loss comes from the short vectors of rare words, since the cosine's gradient
    grows as a vector shrinks. With that gradient capped (`long-vectors`), four fifths of the loss disappears. The
    paper's larger corpus would make those vectors longer, so our verdict may not hold there. Within our corpus sizes
    the loss grows with the text (`text=3m`, `text=12m`), as Skip-gram answers more analogies. The loss is not caused by
    our kernel pulling words towards their synonyms less often than the paper does (`text=12m-every-visit`).
  - The paper does not say what its TF-IDF is computed over. Here TF is the logarithm of a synonym's count in the
    corpus, and for IDF each word's list of paraphrases is one document.
  - NUMS is UMS that is also applied to the synonyms of each negative sample.
  - WordNet's synsets stand in for WE-TD's synonyms, and its synsets and glosses for dict2vec's dictionaries.
  - A question with a word outside the vocabulary is left out. The mean rank is that of the right answer, among all
    words except the question's three.
  - >-
    `simlex` and `wordsim`, which the paper lacks, are Spearman's correlations on SimLex-999 and WordSim-353.
settings: {method: {sample: 0.0001}}
claims:
  - {says: UMT answers more analogies than Skip-gram, metric: accuracy, better: [umt], than: [skipgram]}
  - {says: UMS answers more analogies than Skip-gram, metric: accuracy, better: [ums], than: [skipgram]}
  - {says: BMTS answers more analogies than Skip-gram, metric: accuracy, better: [bmts], than: [skipgram]}
  - {says: UMT ranks the right answer higher than Skip-gram, metric: mean-rank,
     better: [umt], than: [skipgram], lower: true}
  - {says: UMS ranks the right answer higher than Skip-gram, metric: mean-rank,
     better: [ums], than: [skipgram], lower: true}
  - {says: BMTS ranks the right answer higher than Skip-gram, metric: mean-rank,
     better: [bmts], than: [skipgram], lower: true}
  - {says: The three baselines are worse than Skip-gram at analogies, metric: accuracy, better: [skipgram],
     than: [jointrcm, wetd, dict2vec]}
rows:
  - {model: skipgram, settings: &analogy {dataset: wordsim_analogy, task: analogy},
     published: {all: [0.6466, 714, null, null]}}
  - {model: jointrcm, settings: {<<: *analogy, method: &own {sample: 0.001}},
     published: {all: [0.4753, 2300, null, null]}}
  - {model: wetd, settings: {<<: *analogy, method: *own}, published: {all: [0.4986, 2258, null, null]}}
  - {model: dict2vec, settings: *analogy, published: {all: [0.4401, 3612, null, null]}}
  - {model: umt, settings: *analogy, published: {all: [0.6678, 632, null, null]}}
  - {model: ums, settings: *analogy, published: {all: [0.6528, 617, null, null]}}
  - {model: bmts, settings: *analogy, published: {all: [0.6572, 556, null, null]}}
  - {model: nums, settings: *analogy}
  - {model: skipgram, settings: &similarity {dataset: wordsim_analogy, task: similarity}}
  - {model: jointrcm, settings: {<<: *similarity, method: *own}}
  - {model: wetd, settings: {<<: *similarity, method: *own}}
  - {model: dict2vec, settings: *similarity}
  - {model: umt, settings: *similarity}
  - {model: ums, settings: *similarity}
  - {model: bmts, settings: *similarity}
  - {model: nums, settings: *similarity}
controls:
  - variant: sample=0.00001
    about: Frequent words are subsampled as in Mikolov et al. (2013).
    settings: {method: {sample: 0.00001}}
    models: [skipgram, ums]
  - variant: sample=0.001
    about: Frequent words are subsampled as in gensim, and in `lexsem embed`.
    settings: {method: {sample: 0.001}}
    models: [skipgram, ums]
  - variant: long-vectors
    about: The cosine's gradient is capped at that of a vector of length 3, as if a larger corpus had made the rare
      words' vectors that long.
    settings: {method: {full_pull_length: 3}}
    models: [ums]
  - variant: text=3m
    about: The first 3 million tokens of the corpus.
    settings: {tokens: 3000000}
    models: [skipgram, ums]
  - variant: text=12m
    about: The first 12 million tokens of the corpus.
    settings: {tokens: 12000000}
    models: [skipgram, ums]
  - variant: text=12m-unit-gradient
    about: On 12 million tokens, with the cosine's gradient taken with respect to the unit vectors, so that it is not
      divided by their length.
    settings: {tokens: 12000000, method: {unit_gradient: true}}
    models: [ums]
  - variant: text=12m-long-vectors
    about: "`long-vectors` on 12 million tokens."
    settings: {tokens: 12000000, method: {full_pull_length: 3}}
    models: [ums]
  - variant: text=12m-every-visit
    about: On 12 million tokens, with a word pulled towards its synonyms at each of its occurrences. By default the
      kernel pulls less often, with larger steps.
    settings: {tokens: 12000000, method: {every_visit: true}}
    models: [ums]
