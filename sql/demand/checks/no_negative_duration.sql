-- Tasks that ran, or used resources, for less than no time.
SELECT job_id, task_index, duration_s, length_s
FROM task_labels
WHERE duration_s < 0 OR length_s < 0
