"""Word pairs: files, named data sets, splits, the leak audit, and builders."""
