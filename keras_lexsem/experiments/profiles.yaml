# What each profile means for every experiment. `settings` override those of declarations and rows.
#
# `vectors` gives, for each use, the sources to try in turn. The first that can be had is taken.
# `ngrams` needs nothing, so it ends every list. `texts` are the corpora and test sets for Li et al., tried in the same way.
# A key that is a table's `published_vectors` gives what that table runs on. The tables whose `published_vectors` are in
# `unadapted` keep their paper's hyperparameters, since their copy has the original's scale.
# With `published_vectors`, a table runs on the vectors that its paper names, and nothing stands in for them.

smoke:
  description: Bundled data, spelling vectors and tiny models. It tests the machinery; its scores mean nothing.
  settings:
    bundled: true
    seeds: 1
    epoch_cap: 2
    recipe: {hidden: [16], batch_size: 256}
    method: {dim: 16, epochs: 1, sample: 0.001}
  texts: [&toy {corpus: wordnet_toy, toy_tests: true}]
  vectors:
    antonymy-en: &spelling ["ngrams:32"]
    hypernymy-en: *spelling
    contextual-en: *spelling
    best-antonymy-en: *spelling
    best-hypernymy-en: *spelling
    best-relations-en: *spelling
    int8-antonymy-en: *spelling
    static-en: ["ngrams:16"]

quick:
  description: One whole run of each headline row of the thesis's main tables, and Li et al.'s on a small text.
  # The tables' subsampling would leave almost nothing of so short a text.
  settings: {seeds: 1, method: {sample: 0.001}}
  texts: [{corpus: enwiki2015, tokens: 2500000}, *toy]
  unadapted: &unadapted ["fasttext:enwik9:5"]
  vectors: &ready
    "fasttext:enwik9:5": ["thesis:enwik9"]
    "fasttext:cc.en.300": ["thesis:cc.en.300", "thesis:enwik9"]
    antonymy-en: ["spacy:en_core_web_lg", &minilm "hf:sentence-transformers/all-MiniLM-L6-v2", "ngrams:300"]
    contextual-en: [*minilm, "int8:sentence-transformers/all-MiniLM-L6-v2", "ngrams:300"]
    hypernymy-en: [*minilm, "spacy:en_core_web_lg", "ngrams:300"]
    antonymy-es: &spanish
      - spacy:es_core_news_md+hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      - hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      - int8:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2
      - spacy:es_core_news_md+ngrams:300
      - ngrams:300
    hypernymy-es: *spanish
    best-antonymy-en:
      - spacy:en_core_web_lg+hf:sentence-transformers/all-mpnet-base-v2
      - hf:sentence-transformers/all-mpnet-base-v2
      - spacy:en_core_web_lg
      - ngrams:300
    best-hypernymy-en:
      - spacy:en_core_web_lg+hf:sentence-transformers/all-MiniLM-L6-v2
      - *minilm
      - spacy:en_core_web_lg
      - ngrams:300
    best-relations-en: &int8-mpnet
      - spacy:en_core_web_lg+int8:sentence-transformers/all-mpnet-base-v2
      - int8:sentence-transformers/all-mpnet-base-v2
      - spacy:en_core_web_lg
      - ngrams:300
    int8-antonymy-en: *int8-mpnet
    best-antonymy-es: *spanish
    best-hypernymy-es: *spanish
    static-en: ["spacy:en_core_web_lg"]
    static-es: ["spacy:es_core_news_md"]

full:
  description: Every table at its full size, with the thesis's searches, its controls, and up to ten seeds.
  settings: {seeds: 3}
  unadapted: *unadapted
  texts: [{corpus: enwiki2015}, *toy]
  vectors:
    <<: *ready
    wikipedia-en: ["fasttext:enwiki2015:2"]

paper:
  description: The papers' own vectors, searches and whole data sets.
  costly: true
  published_vectors: true
  settings: {seeds: 3}
  texts: [{corpus: enwiki, whole: true}]
  vectors: *ready
