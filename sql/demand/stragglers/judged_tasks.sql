-- The probability that each running task ends as a long tail.
-- Grain: one row per job, cutoff and running task.
SELECT
    task_inputs.* EXCLUDE (inputs),
    CASE WHEN is_certain THEN 'certain' ELSE coalesce(method, 'rule') END AS method,
    CASE
        WHEN is_certain THEN 1
        WHEN tasks < getvariable('labels.min_peers') OR is_mean() AND tasks <= getvariable('labels.multiplier') THEN 0
        ELSE least(1 / (1 + exp(-rule_odds - coalesce(list_dot_product(inputs, coefficients), 0))), 0.99)
    END AS probability,
    probability >= getvariable('stragglers.min_probability') AS is_warned
FROM task_inputs
LEFT JOIN straggler_models USING (trained_at)
