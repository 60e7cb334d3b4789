id: best-specialised
title: "Specialising existing word vectors"
metrics: [simlex, simverb, wordsim, accuracy]
named_only: [quick]
layout: {rows: [model, variant], columns: [metric], bold: false}
names: {accuracy: Analogies}
choices:
  - "`simlex`, `simverb` and `wordsim` are Spearman's correlations on SimLex-999, SimVerb-3500 and WordSim-353.
    `accuracy` is on Google's analogies, among the first 300,000 words."
  - The lexicon is that of `lexsem specialise`, from WordNet, Fallows's dictionary, WE-TD's antonyms and PPDB. It holds
    many of the tested pairs. In `no-test-word`, every pair with a word of SimLex-999 or SimVerb-3500 is taken out.
    Retrofitting, counter-fitting and Attract-Repel then leave those words as they were, which one row shows. `best`
    still has WordNet's list of irregular forms, such as `went` for `go`.
  - The settings of `best` were chosen on pairs and words held out of the lexicon, by
    `reproduce/benchmarks/specialising_choices.py`. The other three methods have their papers' margins and epochs.
    The test sets were scored twice while `best` was designed, as `docs/specialising.md` tells.
  - Li et al.'s variants need a corpus, so they cannot start from GloVe. They are the runs of `li-2`, with their own
    lexicons. `on-skipgram` specialises that table's Skip-gram, and is the row to hold them against.
  - The quoted rows are on fastText's vectors and with another lexicon, so they are not comparable with ours.
settings: {dataset: wordsim_analogy, task: similarity-and-analogy, method: {sample: 0.0001}}
profiles: {full: {seeds: 1}}
rows:
  - {model: original}
  - {model: retrofit}
  - {model: counter-fit}
  - {model: attract-repel}
  - {model: best}
  - {model: attract-repel, variant: no-test-word, settings: &unseen {held_out: true}}
  - {model: best, variant: no-test-word, settings: *unseen}
  - {model: skipgram}
  - {model: umt}
  - {model: ums}
  - {model: bmts}
  - {model: nums}
  - {model: best, variant: on-skipgram, settings: {options: {trained_by: skipgram}}}
  - {model: original, variant: fasttext, settings: &quoted {run: false}, published: {all: [0.46, 0.37, null, null]}}
  - {model: attract-repel, variant: fasttext, settings: *quoted, published: {all: [0.78, 0.76, null, null]}}
  - {model: retrogan-and-auxgan, variant: fasttext+no-test-word, settings: *quoted,
     published: {all: [0.61, 0.47, null, null]}}
