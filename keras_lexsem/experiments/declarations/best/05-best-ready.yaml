id: best-ready
title: "The ready-made models, on words that they were not trained on"
metrics: [antonym-first, antonym-in-five, hypernym-in-five, no-antonym, accuracy, calibration-error, weighted-f1, stated]
named_only: [quick, full, paper]
layout: {blocks: [dataset], rows: [model], columns: [metric], bold: false}
choices:
  - The models are scored as the package ships them. Their test words, 4% of the vocabulary, are in no pair that the
    networks were trained or calibrated on, and the stated pairs are switched off for them. A test word's derivatives and
    translations may well be training words.
  - The candidates are the language's whole vocabulary, and giving no answer counts as wrong. A right antonym is one that
    WordNet or Fallows lists, or an indirect antonym in WordNet. A right hypernym is a direct or a distant one.
  - The concrete words are nouns and names of physical things, to which no source gives an antonym.
  - WordNet lookup has the test words, and is the source of most right answers. So it is no rival on new words, but shows
    how much of the answers WordNet holds. Cosine similarity is that of the model's own encoder.
  - The pairs of held-out words have each related answer equally often, and unrelated pairs twice as often.
    `encoder-alone` treats every word as outside the vocabulary.
  - The GRE questions, EVALution and CogALex-V had no part in training or in any choice, and are answered with the stated
    pairs on. `stated` is the share of their related pairs that the sources hold, and `not-stated` scores the other pairs.
    The model has to choose among the benchmark's labels. EVALution's `HasProperty` pairs are left out, and its three
    kinds of part count as one, so that score is not comparable with published ones.
profiles: {smoke: {run: false}}
rows:
  - {model: english, settings: {dataset: held-out-english, analysis: ready-retrieval, options: {model: english, language: en}}}
  - {model: wordnet-lookup, settings: {dataset: held-out-english, analysis: ready-retrieval, options: {model: english, language: en, baseline: wordnet-lookup}}}
  - {model: cosine, settings: {dataset: held-out-english, analysis: ready-retrieval, options: {model: english, language: en, baseline: cosine}}}
  - {model: multilingual, settings: {dataset: held-out-spanish, analysis: ready-retrieval, options: {model: multilingual, language: es}}}
  - {model: wordnet-lookup, settings: {dataset: held-out-spanish, analysis: ready-retrieval, options: {model: multilingual, language: es, baseline: wordnet-lookup}}}
  - {model: cosine, settings: {dataset: held-out-spanish, analysis: ready-retrieval, options: {model: multilingual, language: es, baseline: cosine}}}
  - {model: english, settings: {dataset: held-out-english-pairs, analysis: ready-pairs, options: {model: english, language: en}}}
  - {model: multilingual, settings: {dataset: held-out-spanish-pairs, analysis: ready-pairs, options: {model: multilingual, language: es}}}
  - {model: english, settings: {dataset: gre, analysis: closest-opposite, options: {model: english}}}
  - {model: multilingual, settings: {dataset: gre, analysis: closest-opposite, options: {model: multilingual}}}
  - {model: wordnet-lookup, settings: {dataset: gre, analysis: closest-opposite, options: {model: english, baseline: wordnet-lookup}}}
  - {model: cosine, settings: {dataset: gre, analysis: closest-opposite, options: {model: english, baseline: cosine}}}
  - {model: english, settings: {dataset: evalution, analysis: ready-benchmark, options: {model: english, dataset: evalution}}}
  - {model: wordnet-lookup, settings: {dataset: evalution, analysis: ready-benchmark, options: {model: english, dataset: evalution, baseline: wordnet-lookup}}}
  - {model: english, settings: {dataset: cogalex5, analysis: ready-benchmark, options: {model: english, dataset: cogalex5}}}
  - {model: wordnet-lookup, settings: {dataset: cogalex5, analysis: ready-benchmark, options: {model: english, dataset: cogalex5, baseline: wordnet-lookup}}}
