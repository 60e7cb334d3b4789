id: thesis-13
title: "Table 13: hypernym pairs from the Spanish wordnet"
metrics: [pairs, filtered-pairs, correct, filtered-correct]
layout:
  rows: [variant]
  columns: [metric]
  percent: [correct, filtered-correct]
  decimals: 2
  note: >-
    Pairs are made from the k most frequent lemmas of each synset. The filter drops a pair whose hyponym is more
    frequent than its hypernym.
choices:
  - All the pairs are nouns.
  - Only lemmas with a known frequency are paired. Our frequency list, from subtitles, is much shorter than the
    vocabulary of the thesis's corpus, so we have fewer pairs.
  - The shares of correct pairs are the thesis's own judgements, which we only quote.
profiles:
  smoke: {run: false}
rows:
  - model: data
    settings: {dataset: spanish_wordnet, analysis: lemma-choice}
    published:
      k=1: [15695, 10103, 0.839, 0.843]
      k=2: [29180, 19258, 0.822, 0.833]
      k=3: [35103, 22851, 0.776, 0.835]
