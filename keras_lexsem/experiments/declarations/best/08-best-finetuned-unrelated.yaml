id: best-finetuned-unrelated
title: "Our fine-tuned model of antonymy, on unrelated words"
metrics: [random-unrelated, related-unrelated, related-unrelated-at-95, calibration-error, changed-by-swap]
named_only: [quick, full, paper]
layout: {rows: [metric], columns: [dataset]}
choices:
  - The pairs and the measures are those of `best-unrelated`, and the runs are those of `best-finetuned`.
settings:
  recipe: {model: finetuned-antonymy, encoder: "hf:FacebookAI/roberta-base@e2da8e2f811d1448a5b465c236feacd80ffbac7b"}
  vectors: int8-antonymy-en
  analysis: unrelated
  options: {cohyponyms: false}
profiles: {smoke: {run: false}, full: {seeds: 1}, paper: {seeds: 1}}
rows:
  - {model: finetuned, settings: {dataset: nguyen2017}}
  - {model: finetuned, settings: {dataset: xie2021_lexical}}
