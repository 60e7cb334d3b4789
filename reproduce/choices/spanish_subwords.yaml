# Whether Table 16 gains from subword vectors. It has not been run yet.
# The directory spanish_text holds 8.8M words: ELTeC-spa, UD Spanish-GSD's development and test sentences, and XQuAD.
id: spanish-subwords
title: "Table 16's base model with and without subword vectors"
settings:
  recipe: {model: order-selu-relu, hidden: [150, 150], output: 100, dropout: 0.1, learning_rate: 0.005,
           batch_size: 512, tune_threshold: true}
profiles: {full: {seeds: 5}}
rows:
  - {model: order-base, settings: {dataset: spanish_hypernymy-random}}
  - {model: order-base, settings: {dataset: spanish_hypernymy-lexical}}
controls:
  - variant: subwords
    about: Joined with fastText trained on the Spanish text.
    settings:
      seeds: 5
      vectors: spacy:es_core_news_md+hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2+fasttext:spanish_text
