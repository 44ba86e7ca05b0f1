-- What was learned at one time, and whether it beat the plain rule on the latest quarter of its jobs.
-- Grain: one row.
SELECT DISTINCT
    trained_at::TIMESTAMPTZ AS trained_at,
    count(*) OVER ()::INTEGER AS jobs,
    cancelled_share::DOUBLE AS cancelled_share,
    CASE WHEN getvariable('is_learned') THEN 'learned' ELSE 'rule' END::VARCHAR AS method,
    getvariable('learned_f1')::DOUBLE AS learned_f1,
    getvariable('rule_f1')::DOUBLE AS rule_f1,
    CASE WHEN getvariable('is_learned') THEN getvariable('coefficients') END::DOUBLE[] AS coefficients
FROM learned_jobs
