-- Stands in while too few jobs have ended to learn from.
SELECT
    NULL::TIMESTAMPTZ AS trained_at, NULL::INTEGER AS block, NULL::VARCHAR AS kind, NULL::VARCHAR AS machine_id, NULL::VARCHAR AS owner,
    NULL::VARCHAR AS name, NULL::INTEGER AS task_index, NULL::INTEGER AS tasks, NULL::INTEGER AS long_tails, NULL::DOUBLE AS expected,
    NULL::DOUBLE AS usual_s
WHERE false
