# The display name of everything that tables and figures mention, by its ID. An ID that is not here is shown as it is.
# A declaration's own `names` come before these.

models:
  data: ""  # a row that only counts a data set has no model to name
  # Antonymy
  concat: Baseline (concat)
  antsynnet: AntSynNet
  moe-asd: MoE-ASD
  distiller: Distiller
  siamese: Siamese
  parasiamese: Parasiamese
  parasiamese-no-relax: Parasiamese (no relax)
  parasiamese-no-pre: Parasiamese (no pre)
  parasiamese-elmo: Parasiamese ELMo
  parasiamese-left: Parasiamese Left
  parasiamese-left-no-pre: Parasiamese Left (no pre)
  contrastive: Contrastive Parasiamese
  contrastive-sym: Contrastive Parasiamese Sym
  contrastive-htwin: Contrastive Parasiamese HTwin
  contrastive-htwin-sym: Contrastive Parasiamese HTwin Sym
  triplet: Triplet Parasiamese
  triplet-sym: Triplet Parasiamese Sym
  triplet-htwin: Triplet Parasiamese HTwin
  triplet-htwin-sym: Triplet Parasiamese HTwin Sym
  llama2-7b-chat: Llama 2 7B Chat
  flan-t5-base: Flan-T5 base
  # Hypernymy
  best-distributional: Best distributional
  hypenet-integrated: HypeNET Integrated
  order-relu: OrdEmb ReLU
  order-selu-relu: OrdEmb SELU-ReLU
  order-tanh-sigmoid: OrdEmb tanh-sigm
  order-base: OrdEmb base
  order-cohypo: OrdEmb +cohyp
  order-pattern: OrdEmb +pattern
  order-pattern-cohypo: OrdEmb +pattern +cohyp
  # Word vectors
  skipgram: Skip-gram
  jointrcm: JointRCM
  wetd: WE-TD
  dict2vec: dict2vec
  umt: UMT
  ums: UMS
  bmts: BMTS
  nums: NUMS
  glove: GloVe
  original: Unchanged vectors
  retrogan-and-auxgan: RetroGAN and AuxGAN
  retrofit: Retrofitting
  counter-fit: Counter-fitting
  attract-repel: Attract-Repel
  # Our own models, and their baselines
  best: LexSem best
  finetuned: LexSem fine-tuned
  english: LexSem English
  multilingual: LexSem multilingual
  wordnet-lookup: WordNet lookup
  cosine: Cosine similarity
  roberta-large: RoBERTa-large
  roberta-base: RoBERTa-base
  bert-base: BERT-base
  relbert: RelBERT
  keml: KEML
  spherere: SphereRE
  lexnet: LexNET
  sdns: SDNS

datasets:
  nguyen2017: Nguyen (random split)
  xie2021_lexical: Xie (lexical split)
  hypenet-random: Shwartz (random split)
  hypenet-lexical: Shwartz (lexical split)
  spanish_hypernymy-random: Spanish hypernymy (random split)
  spanish_hypernymy-lexical: Spanish hypernymy (lexical split)
  spanish_wordnet: Spanish wordnet
  camacho2022-random: Spanish antonymy (random split)
  camacho2022-lexical: Spanish antonymy (lexical split)
  camacho2022-graph: Spanish antonymy (graph split)
  spanish_antonymy-random: Rebuilt Spanish antonymy (random split)
  spanish_antonymy-lexical: Rebuilt Spanish antonymy (lexical split)
  spanish_antonymy-graph: Rebuilt Spanish antonymy (graph split)
  wordnet_antonymy-random: WordNet antonymy (random split)
  wordnet_antonymy-lexical: WordNet antonymy (lexical split)
  wordnet_hypernymy-random: WordNet hypernymy (random split)
  wordnet_hypernymy-lexical: WordNet hypernymy (lexical split)
  wordsim_analogy: Analogy and similarity sets
  ppdb: PPDB
  snli: SNLI
  ag_news: AG News
  wordnet_toy: Toy text from WordNet
  wordnet_relations: WordNet relations
  held-out-english: Held-out English words
  held-out-spanish: Held-out Spanish words
  held-out-english-pairs: Pairs of held-out English words
  held-out-spanish-pairs: Pairs of held-out Spanish words
  gre: GRE antonym questions
  bless: BLESS
  khn: K&H+N
  evalution: EVALution
  root09: ROOT09
  cogalex5: CogALex-V
  hyperlex-random: HyperLex (random split)
  hyperlex-lexical: HyperLex (lexical split)

subsets:
  all: ""
  adjective: Adjective
  verb: Verb
  noun: Noun

# `better` says which score to put in bold. `group` is a heading that several metrics share.
metrics:
  precision: {name: P, better: higher}
  recall: {name: R, better: higher}
  f1: {name: F1, better: higher}
  f1-by-hypernym: {name: F1 by hypernym, better: higher}
  weighted-f1: {name: Weighted F1, better: higher}
  macro-f1: {name: Macro F1, better: higher}
  accuracy: {name: Accuracy, better: higher}
  spearman: {name: Spearman, better: higher}
  calibration-error: {name: Calibration error, better: lower}
  antonym-first: {name: Antonym first, better: higher}
  antonym-in-five: {name: Antonym in five, better: higher}
  hypernym-in-five: {name: Hypernym in five, better: higher}
  no-antonym: {name: No antonym if concrete, better: higher}
  stated: {name: Stated in the sources}
  accepted: {name: Accepted}
  both-ways: {name: Both ways}
  # Sizes of data sets
  train: {name: Train}
  val: {name: Validation}
  test: {name: Test}
  train-positive: {group: Train, name: Positive}
  train-negative: {group: Train, name: Negative}
  val-positive: {group: Validation, name: Positive}
  val-negative: {group: Validation, name: Negative}
  test-positive: {group: Test, name: Positive}
  test-negative: {group: Test, name: Negative}
  pairs: {name: Pairs}
  filtered-pairs: {name: Filtered pairs}
  correct: {name: Correct}
  filtered-correct: {name: Filtered correct}
  largest-component: {name: Words in the largest component}
  other-components: {name: Other components}
  # Analyses of a trained model
  tn: {group: Negative pairs, name: Rejected}
  fp: {group: Negative pairs, name: Accepted}
  fn: {group: Hypernym pairs, name: Rejected}
  tp: {group: Hypernym pairs, name: Accepted}
  violation: {name: Order violation}
  called-hypernym: {name: Accepted}
  cosine: {name: Cosine}
  siamese: {name: Siamese}
  parasiamese: {name: Parasiamese}
  triples: {name: Triples}
  symmetry: {name: Symmetry}
  transitivity: {name: Transitivity}
  antitransitivity: {name: Antitransitivity}
  anti-euclidean: {name: Anti-Euclidean}
  unparsable: {name: Unparsable}
  inconsistent: {name: Inconsistent}
  random-unrelated: {name: Random pairs called unrelated, better: higher}
  related-unrelated: {name: Related pairs called unrelated, better: lower}
  related-unrelated-at-95: {name: Related pairs called unrelated at 95% of random ones, better: lower}
  changed-by-swap: {name: Answers changed by word order}
  cohyponym-unrelated: {name: Co-hyponyms called unrelated}
  cohyponym-synonym: {name: Co-hyponyms called synonyms}
  cohyponym-antonym: {name: Co-hyponyms called antonyms}
  # Word vectors
  mean-rank: {name: Mean rank, better: lower}
  simlex: {name: SimLex-999, better: higher}
  simverb: {name: SimVerb-3500, better: higher}
  wordsim: {name: WordSim-353, better: higher}
  rsa: {name: RSA, better: higher}
  wcd: {name: WCD, better: higher}
  wcd-mean: {name: Mean WCD}
  wmd: {name: WMD, better: higher}
  wmd-mean: {name: Mean WMD}
  cnn: {name: CNN, better: higher}
  lr: {name: LR, better: higher}
  antonyms: {name: Antonyms}
  right: {name: Cases right}

# Where all of a table's variants are `key=value` with one key, the key's name heads a column of the values.
variants:
  pair: Pair
  train: Training pairs
  alpha: Alpha
  source: Source
  graph: Graph
  config: Own hyperparameters
  leak-free: Leak-free
  unseen-words: Unseen words
  both-unseen: Both words unseen
  best-alone: Without the transformer
  partner-alone: Transformer alone
  encoder-alone: From the encoder alone
  not-stated: Pairs that no source states
  no-test-word: No test word in the lexicon
  on-skipgram: Starting from Skip-gram
  fasttext: On fastText
  reversed: Reversed pairs
  cohypo-test: Test set with co-hyponyms
  consistent-only: Consistent answers only
  tuned-threshold: Tuned threshold
  best-of-3: Best of 3
  winning-trial: Winning trial
  no-cosines: Without cosines
  no-affixes: Without affixes
  no-graph: Without the graph
  networks-alone: Networks alone
  one-network: One network
  # Controls that several experiments have
  static: Static vectors only
  static-es: Static Spanish vectors only
  fasttext-sample: fastText, 49M tokens
  fasttext-8m: fastText, 8M tokens
  fasttext-2m: fastText, 2M tokens
  monitor-loss: Early stopping on the loss
  patience=20: Patience 20
  sample=0.00001: Subsampling 0.00001
  sample=0.001: Subsampling 0.001
  long-vectors: Capped gradient
  text=3m: 3M tokens
  text=12m: 12M tokens
  text=12m-unit-gradient: 12M tokens, unit gradient
  text=12m-long-vectors: 12M tokens, capped gradient
  text=12m-every-visit: 12M tokens, update at every visit

# Word vectors and corpora
sources:
  spacy:en_core_web_lg: GloVe
  spacy:es_core_news_md: spaCy's Spanish fastText
  hf:sentence-transformers/all-MiniLM-L6-v2: MiniLM
  hf:sentence-transformers/all-mpnet-base-v2: MPNet
  hf:sentence-transformers/paraphrase-multilingual-MiniLM-L12-v2: multilingual MiniLM
  int8:sentence-transformers/all-mpnet-base-v2: 8-bit MPNet
  fasttext:enwiki2015:2: fastText trained on a Wikipedia sample
  fasttext:enwiki2015-8m:2: fastText trained on 8M tokens of Wikipedia
  fasttext:enwiki2015-2m:2: fastText trained on 2M tokens of Wikipedia
  enwiki2015: English Wikipedia
