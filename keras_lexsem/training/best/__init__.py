"""The `best` model: an ensemble of networks, stacked with other features (`evidence`) by a logistic regression."""
