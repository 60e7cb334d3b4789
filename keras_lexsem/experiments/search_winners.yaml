# The hyperparameters that a row takes, by its `winner`, in the profiles that do not search.
# These are the winners of the thesis's own searches. An empty entry stands for the model's defaults.
parasiamese: {}
contrastive-htwin-sym-random: {}
contrastive-htwin-sym-lexical: {batch_size: 256, positive_margin: 6.2, threshold: 8.4, negative_margin: 8.9}
