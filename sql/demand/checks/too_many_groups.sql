-- Refuses a table of load that nobody could have meant.
WITH size AS (
    SELECT (SELECT count(*) FROM load_keys) AS keys, date_diff('hour', starts_at, ends_at) AS hours, starts_at, ends_at FROM span
)

SELECT format(
    'Load would have {:,} rows: {:,} groups and resources in each hour from {} to {}. The limit is 30 million. Choose columns with fewer values in load.group_by, or mend stray times.',
    keys * hours, keys, starts_at::DATE, ends_at::DATE
) AS message
FROM size
WHERE keys * hours > 30000000
