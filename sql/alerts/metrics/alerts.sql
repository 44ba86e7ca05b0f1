-- How many alerts each rule has, and the 20 that began last.
-- Grain: one row per sample.
SELECT 'alerts' AS name, to_json({rule: rule})::VARCHAR AS labels, count(subject)::DOUBLE AS value
FROM alerts
FULL JOIN (SELECT unnest(getvariable('rules')) AS rule) USING (rule)
GROUP BY rule
UNION ALL
SELECT 'alert_start_timestamp_seconds', to_json({rule: rule, subject: subject})::VARCHAR, epoch(since)
FROM alerts
QUALIFY row_number() OVER (PARTITION BY rule ORDER BY since DESC, subject) <= 20
ORDER BY ALL
