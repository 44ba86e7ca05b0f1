-- The record that each model was saved with.
FROM straggler_rates
