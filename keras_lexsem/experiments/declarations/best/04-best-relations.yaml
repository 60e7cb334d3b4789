id: best-relations
title: "Our models of any relations, on six benchmarks"
metrics: [weighted-f1, spearman, accepted, both-ways]
named_only: [quick, full, paper]
figure: comparison
layout: {rows: [model], columns: [metric, dataset], metrics: [weighted-f1, spearman]}
choices:
  - One recipe for each model serves all the data sets. It was chosen on validation pairs, and `reproduce/choices/` has the
    comparisons. No lexicon or gloss is used.
  - "`best` has three seeds in `full`. `finetuned` has one, and takes 10 to 40 minutes of a core for each data set.
    It is not run on K&H+N, and on BLESS only in `paper`."
  - The measure is F1 weighted by each label's share of the test pairs, and for HyperLex Spearman's correlation. On
    CogALex-V the random pairs stay in the test, but their label is left out of the average.
  - CogALex-V has no validation part, so the training pairs that hold any of 6% of its words serve as one.
  - The published values are from Pitarch et al. (2023), whose own rows take the best of several templates by test score.
  - "`unseen-words` scores the test pairs with at least one word that neither the training nor the validation pairs have,
    and `both-unseen` those with two such words. Each is given where there are at least 30 such pairs."
  - "`reversed` turns the test's hypernym pairs round. `accepted` is the share that are then still called hypernyms, and
    `both-ways` the share that are called so in both directions."
  - "`best-alone` and `partner-alone` are the two halves of `finetuned`: `best`, and the transformer."
settings: {recipe: {model: best-relations}}
profiles: {smoke: {recipe: {members: 1, output: 16}}}
rows:
  - {model: best, settings: {dataset: bless}}
  - {model: best, settings: {dataset: khn}}
  - {model: best, settings: {dataset: evalution}}
  - {model: best, settings: {dataset: root09}}
  - {model: best, settings: {dataset: cogalex5}}
  - {model: best, settings: {dataset: hyperlex-random}}
  - {model: best, settings: {dataset: hyperlex-lexical}}
  - model: finetuned
    settings: {dataset: bless, recipe: &finetuned {model: finetuned-relations, encoder: "hf:FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"}}
    profiles: {smoke: {run: false}, quick: {run: false}, full: {run: false}, paper: {seeds: 1}}
  - model: finetuned
    settings: {dataset: cogalex5, recipe: *finetuned}
    profiles: &one-seed {smoke: {run: false}, quick: {run: false}, full: {seeds: 1}, paper: {seeds: 1}}
  - {model: finetuned, settings: {dataset: evalution, recipe: *finetuned}, profiles: *one-seed}
  - {model: finetuned, settings: {dataset: root09, recipe: *finetuned}, profiles: *one-seed}
  - {model: finetuned, settings: {dataset: hyperlex-random, recipe: *finetuned}, profiles: *one-seed}
  - {model: finetuned, settings: {dataset: hyperlex-lexical, recipe: *finetuned}, profiles: *one-seed}
  - {model: roberta-large, settings: {dataset: bless, run: false}, published: {all: [0.956, null, null, null]}}
  - {model: roberta-large, settings: {dataset: khn, run: false}, published: {all: [0.989, null, null, null]}}
  - {model: roberta-large, settings: {dataset: evalution, run: false}, published: {all: [0.771, null, null, null]}}
  - {model: roberta-large, settings: {dataset: root09, run: false}, published: {all: [0.937, null, null, null]}}
  - {model: roberta-large, settings: {dataset: cogalex5, run: false}, published: {all: [0.762, null, null, null]}}
  - {model: roberta-large, settings: {dataset: hyperlex-random, run: false}, published: {all: [null, 0.828, null, null]}}
  - {model: roberta-large, settings: {dataset: hyperlex-lexical, run: false}, published: {all: [null, 0.794, null, null]}}
  - {model: roberta-base, settings: {dataset: bless, run: false}, published: {all: [0.949, null, null, null]}}
  - {model: roberta-base, settings: {dataset: khn, run: false}, published: {all: [0.988, null, null, null]}}
  - {model: roberta-base, settings: {dataset: evalution, run: false}, published: {all: [0.754, null, null, null]}}
  - {model: roberta-base, settings: {dataset: root09, run: false}, published: {all: [0.933, null, null, null]}}
  - {model: roberta-base, settings: {dataset: cogalex5, run: false}, published: {all: [0.709, null, null, null]}}
  - {model: roberta-base, settings: {dataset: hyperlex-random, run: false}, published: {all: [null, 0.796, null, null]}}
  - {model: roberta-base, settings: {dataset: hyperlex-lexical, run: false}, published: {all: [null, 0.757, null, null]}}
  - {model: bert-base, settings: {dataset: bless, run: false}, published: {all: [0.942, null, null, null]}}
  - {model: bert-base, settings: {dataset: khn, run: false}, published: {all: [0.988, null, null, null]}}
  - {model: bert-base, settings: {dataset: evalution, run: false}, published: {all: [0.698, null, null, null]}}
  - {model: bert-base, settings: {dataset: root09, run: false}, published: {all: [0.924, null, null, null]}}
  - {model: bert-base, settings: {dataset: cogalex5, run: false}, published: {all: [0.615, null, null, null]}}
  - {model: bert-base, settings: {dataset: hyperlex-random, run: false}, published: {all: [null, 0.719, null, null]}}
  - {model: bert-base, settings: {dataset: hyperlex-lexical, run: false}, published: {all: [null, 0.614, null, null]}}
  - {model: relbert, settings: {dataset: bless, run: false}, published: {all: [0.921, null, null, null]}}
  - {model: relbert, settings: {dataset: khn, run: false}, published: {all: [0.949, null, null, null]}}
  - {model: relbert, settings: {dataset: evalution, run: false}, published: {all: [0.701, null, null, null]}}
  - {model: relbert, settings: {dataset: root09, run: false}, published: {all: [0.910, null, null, null]}}
  - {model: relbert, settings: {dataset: cogalex5, run: false}, published: {all: [0.664, null, null, null]}}
  - {model: keml, settings: {dataset: bless, run: false}, published: {all: [0.944, null, null, null]}}
  - {model: keml, settings: {dataset: khn, run: false}, published: {all: [0.993, null, null, null]}}
  - {model: keml, settings: {dataset: evalution, run: false}, published: {all: [0.660, null, null, null]}}
  - {model: keml, settings: {dataset: root09, run: false}, published: {all: [0.878, null, null, null]}}
  - {model: keml, settings: {dataset: cogalex5, run: false}, published: {all: [0.500, null, null, null]}}
  - {model: spherere, settings: {dataset: bless, run: false}, published: {all: [0.938, null, null, null]}}
  - {model: spherere, settings: {dataset: khn, run: false}, published: {all: [0.990, null, null, null]}}
  - {model: spherere, settings: {dataset: evalution, run: false}, published: {all: [0.620, null, null, null]}}
  - {model: spherere, settings: {dataset: root09, run: false}, published: {all: [0.861, null, null, null]}}
  - {model: spherere, settings: {dataset: cogalex5, run: false}, published: {all: [0.471, null, null, null]}}
  - {model: lexnet, settings: {dataset: bless, run: false}, published: {all: [0.893, null, null, null]}}
  - {model: lexnet, settings: {dataset: khn, run: false}, published: {all: [0.985, null, null, null]}}
  - {model: lexnet, settings: {dataset: evalution, run: false}, published: {all: [0.600, null, null, null]}}
  - {model: lexnet, settings: {dataset: root09, run: false}, published: {all: [0.813, null, null, null]}}
  - {model: lexnet, settings: {dataset: cogalex5, run: false}, published: {all: [0.445, null, null, null]}}
  - {model: sdns, settings: {dataset: hyperlex-random, run: false}, published: {all: [null, 0.692, null, null]}}
  - {model: sdns, settings: {dataset: hyperlex-lexical, run: false}, published: {all: [null, 0.544, null, null]}}
