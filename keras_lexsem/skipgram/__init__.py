"""Li et al. (2019): skip-gram pulled towards synonyms, its baselines and its evaluations."""
