"""From the rows of text that `_tables` gives to typed columns.

`_header` and `_body` find the table among those rows. `_columns` decides what each column holds,
with `_numbers`, `_dates` and `_words`. Each step notes what it assumed in the `Source` they share.
"""
