id: thesis-c
title: "Appendix C: asking a language model"
metrics: [unparsable, inconsistent, precision, recall, f1, accuracy]
named_only: [quick]
layout:
  rows: [model, variant]
  columns: [metric]
  bold: false
  note: >-
    Unparsable is the share of pairs that never got an answer, and inconsistent the share that got both answers.
choices:
  - Llama 2 runs in the `paper` profile only, with the prompt that the thesis prints. Decoding is greedy, and each repeat
    shuffles the pairs. No smaller model stands in for it.
  - >-
    `consistent-only` leaves out the pairs that are unparsable or inconsistent, as the thesis does.
settings: {dataset: nguyen2017, analysis: language-model}
rows:
  - model: llama2-7b-chat
    settings:
      run: false
      not_run: not attempted, since it needs Llama 2
      options: {model: meta-llama/Llama-2-7b-chat-hf, repeats: 2}
    profiles: {paper: {run: true}}
    published:
      all: [0.054, 0.234, null, null, null, null]
      consistent-only: [null, null, 0.572, 0.566, 0.569, null]
