"""Fitting a model, choosing its threshold, scoring it, and running many fits at once."""
