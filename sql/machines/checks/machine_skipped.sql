-- One line per reason for leaving horizons out.
SELECT format(
    'No {} at {} s: {}.',
    CASE WHEN bool_and(fold = 'final') THEN 'final forecast' ELSE 'forecast' END,
    array_to_string(list(DISTINCT horizon_s ORDER BY horizon_s), ', '),
    reason
) AS message
FROM machine_skipped
GROUP BY reason
ORDER BY min(horizon_s), reason
