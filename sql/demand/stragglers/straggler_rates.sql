-- How often tasks were long tails in all the jobs that a model learned from: by machine, owner, name, and task of that name.
-- Grain: one row per time of training, kind and value.
FROM block_rates WHERE block = blocks() ORDER BY ALL
