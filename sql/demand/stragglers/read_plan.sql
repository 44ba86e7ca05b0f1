-- Grain: one row per model to train.
FROM straggler_plan
