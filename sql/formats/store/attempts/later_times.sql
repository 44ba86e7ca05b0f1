-- A file of attempts holds all those that ended in some time. One without endings goes by its submits.
SELECT entry, CASE WHEN count(end_us) OVER (PARTITION BY entry) > 0 THEN end_us ELSE submit_us END AS at_us
FROM later_rows
WHERE has_same_name AND coalesce(end_us >= submit_us, true)
QUALIFY at_us IS NOT NULL
