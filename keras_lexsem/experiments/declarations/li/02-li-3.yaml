id: li-3
title: "Li et al., Table 3: synonyms against antonyms, and sentence matching"
metrics: [rsa, wcd, wcd-mean, wmd, wmd-mean]
layout:
  rows: [model]
  columns: [metric]
  percent: [rsa, wcd, wmd]
  note: >-
    RSA is how often a word is nearer to its synonym than to its antonym. WCD and WMD are the accuracies of sentence
    matching by word centroid distance and by word mover's distance, and each mean is that distance for the right
    answers.
names: {random-synonym: Random synonym, indirect-antonyms: Random synonym and indirect antonyms}
choices:
  - The paper's 3,387 triples of a word, a synonym and an antonym are not public. Ours take each word that has both,
    with one of its direct antonyms in WordNet and its most common PPDB paraphrase. Of the ways to build triples that we
    tried, this one gives Skip-gram the paper's score (compare `random-synonym` and `indirect-antonyms`).
  - The mean distances show how strongly words are pulled towards their synonyms. No claim rests on them, so we used
    them to choose among readings of the method. Subsampling at 0.0001 with the cosine's exact gradient gives the
    paper's means for Skip-gram and UMS; the other thresholds and `text=12m-unit-gradient` do not.
  - Our gains on the triples are still several times the paper's. They grow with the text, and `long-vectors` removes
    only a sixth of them. Except for NUMS, most of a gain comes from testing the same pairs that were trained on
    (`leak-free`). We cannot tell how many of the paper's test pairs were among its training pairs.
  - The three baselines have one seed on the triples, and their intervals use the spread of the other rows. The `quick`
    profile leaves out their leak-free runs.
  - A premise is used if it has both an entailed and a contradicted hypothesis, and is matched correctly if its nearest
    hypothesis is an entailed one. Stop words are kept.
settings: {method: {sample: 0.0001}}
claims:
  - {says: UMT tells synonyms from antonyms better than Skip-gram, metric: rsa, better: [umt], than: [skipgram]}
  - {says: UMS tells synonyms from antonyms better than Skip-gram, metric: rsa, better: [ums], than: [skipgram]}
  - {says: BMTS tells synonyms from antonyms better than Skip-gram, metric: rsa, better: [bmts], than: [skipgram]}
  - {says: NUMS tells synonyms from antonyms better than Skip-gram, metric: rsa, better: [nums], than: [skipgram]}
  - {says: UMS and NUMS beat Skip-gram on antonyms and synonyms not trained on, metric: rsa,
     better: ["ums:leak-free", "nums:leak-free"], than: [skipgram]}
  - {says: UMT and BMTS beat Skip-gram on antonyms and synonyms not trained on, metric: rsa,
     better: ["umt:leak-free", "bmts:leak-free"], than: [skipgram]}
  - {says: WE-TD tells synonyms from antonyms best, metric: rsa, better: [wetd], than: [nums, jointrcm, skipgram]}
  - {says: WE-TD is best on antonyms and synonyms not trained on, metric: rsa, better: ["wetd:leak-free"],
     than: ["nums:leak-free", "jointrcm:leak-free", skipgram]}
  - {says: UMT matches sentences better than Skip-gram by WCD, metric: wcd, better: [umt], than: [skipgram]}
  - {says: UMS matches sentences better than Skip-gram by WCD, metric: wcd, better: [ums], than: [skipgram]}
  - {says: BMTS matches sentences better than Skip-gram by WCD, metric: wcd, better: [bmts], than: [skipgram]}
  - {says: NUMS matches sentences better than Skip-gram by WCD, metric: wcd, better: [nums], than: [skipgram]}
  - {says: UMT matches sentences better than Skip-gram by WMD, metric: wmd, better: [umt], than: [skipgram]}
  - {says: UMS matches sentences better than Skip-gram by WMD, metric: wmd, better: [ums], than: [skipgram]}
  - {says: BMTS matches sentences better than Skip-gram by WMD, metric: wmd, better: [bmts], than: [skipgram]}
  - {says: NUMS matches sentences better than Skip-gram by WMD, metric: wmd, better: [nums], than: [skipgram]}
  - {says: The three baselines are worse than Skip-gram at matching by WMD, metric: wmd, better: [skipgram],
     than: [jointrcm, wetd, dict2vec]}
rows:
  - {model: skipgram, settings: &triples {dataset: ppdb, task: triples},
     published: {all: [0.2985, null, null, null, null]}}
  - {model: jointrcm, settings: {<<: *triples, method: &own {sample: 0.001}}, profiles: &once {full: {seeds: 1}},
     published: {all: [0.4609, null, null, null, null]}}
  - {model: wetd, settings: {<<: *triples, method: *own}, profiles: *once,
     published: {all: [0.7742, null, null, null, null]}}
  - {model: dict2vec, settings: *triples, profiles: *once,
     published: {all: [0.302, null, null, null, null]}}
  - {model: umt, settings: *triples, published: {all: [0.2997, null, null, null, null]}}
  - {model: ums, settings: *triples, published: {all: [0.3254, null, null, null, null]}}
  - {model: bmts, settings: *triples, published: {all: [0.3206, null, null, null, null]}}
  - {model: nums, settings: *triples, published: {all: [0.5063, null, null, null, null]}}
  - {model: skipgram, settings: &matching {dataset: snli, task: matching},
     published: {all: [null, 0.6337, 0.31, 0.6983, 0.691]}}
  - {model: jointrcm, settings: {<<: *matching, method: *own}, published: {all: [null, 0.6058, 0.284, 0.6752, 0.624]}}
  - {model: wetd, settings: {<<: *matching, method: *own}, published: {all: [null, 0.6277, 0.343, 0.6953, 0.724]}}
  - {model: dict2vec, settings: *matching, published: {all: [null, 0.6268, 0.231, 0.6902, 0.52]}}
  - {model: umt, settings: *matching, published: {all: [null, 0.639, 0.305, 0.702, 0.669]}}
  - {model: ums, settings: *matching, published: {all: [null, 0.637, 0.296, 0.7008, 0.648]}}
  - {model: bmts, settings: *matching, published: {all: [null, 0.6339, 0.296, 0.7023, 0.644]}}
  - {model: nums, settings: *matching, published: {all: [null, 0.6464, 0.176, 0.7132, 0.353]}}
controls:
  - variant: leak-free
    about: &leak-free
      The vectors are trained again without the tested pairs in the lexicon, whereas the published protocol tests pairs
      that they were trained on. Skip-gram uses no lexicon, so its score does not change.
    settings: {held_out: true}
    models: [jointrcm, wetd]
    datasets: [ppdb]
    only: [smoke, full, paper]
  - variant: leak-free
    about: *leak-free
    settings: {held_out: true}
    models: [umt, ums, bmts, nums]
    datasets: [ppdb]
    only: [smoke, quick, full, paper]
  - variant: random-synonym
    about: Each triple's synonym is drawn at random from the word's paraphrases.
    settings: {options: {random_synonym: true}}
    models: [skipgram, umt, ums, bmts, nums]
    datasets: [ppdb]
  - variant: indirect-antonyms
    about: The synonym is drawn at random, and the antonym is drawn from the wider list of Mrkšić et al. (2016).
    settings: {options: {random_synonym: true, indirect: true}}
    models: [skipgram]
    datasets: [ppdb]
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
