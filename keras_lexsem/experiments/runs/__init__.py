"""The two kinds of run. Each has a `key` and a `cost`, gives a worker its `work`, and makes its `record`."""
