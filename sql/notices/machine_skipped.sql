-- One line per reason for leaving horizons out.
SELECT format('Horizons of {} s are skipped: {}.', array_to_string(list(DISTINCT horizon_s ORDER BY horizon_s), ', '), reason) AS message
FROM machine_skipped
GROUP BY reason
ORDER BY min(horizon_s), reason
