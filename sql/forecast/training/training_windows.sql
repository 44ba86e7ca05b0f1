-- What IGRU-SD's networks were fed. Each unit's rows are sorted already, and a year of them is too much to sort again.
-- Grain: one row per network and example.
SELECT unique_id, model, fold, cutoff, inputs, targets, example FROM unit_windows
