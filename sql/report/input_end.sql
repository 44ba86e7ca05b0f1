-- Grain: one row.
SELECT input_end FROM input_size
