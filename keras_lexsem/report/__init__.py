"""From records to tables, figures and the report. Nothing here trains.

A `section` holds one experiment's `cells` and the verdicts on its `claims`. `tables` and `figures` present those,
`pages` puts them in order as `blocks`, `formats` turns the blocks into text, and `writer` saves the files.
"""
