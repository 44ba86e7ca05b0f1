-- Finds the runs whose end is in no file: those a day past their limit when the input ends.
-- Grain: one row per job with such a run, and the newest time of the last file that shows one.
SELECT job_id, max(file_us) AS superseded_us
FROM listed_attempts AS started
ANTI JOIN listed_attempts AS ended ON ended.job_id = started.job_id AND ended.task = started.task AND ended.end_us >= started.start_us
    AND ended.name IS NOT NULL
WHERE state = 'open' AND start_us + (limit_s + 86400) * 1e6 < (SELECT max(file_us) FROM listed_attempts)
GROUP BY job_id
