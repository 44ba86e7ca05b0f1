-- Stands in while too few jobs have ended to learn from.
SELECT
    NULL::TIMESTAMPTZ AS trained_at, NULL::INTEGER AS jobs, NULL::DOUBLE AS cancelled_share, NULL::VARCHAR AS method,
    NULL::DOUBLE AS learned_f1, NULL::DOUBLE AS rule_f1, NULL::DOUBLE[] AS coefficients
WHERE false
