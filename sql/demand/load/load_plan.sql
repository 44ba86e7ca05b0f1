-- The batches of jobs again. Only those with an open attempt depend on where the input ends.
-- Grain: one row per batch.
SELECT
    batch,
    md5((groupings, step_us, phase_us, CASE WHEN has_open THEN input_end_us END)::VARCHAR) AS digest,
    []::STRUCT(stage VARCHAR, unit VARCHAR)[] AS files
FROM batch_totals, load_scope
ORDER BY batch
