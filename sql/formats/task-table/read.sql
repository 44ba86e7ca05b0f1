-- A task table's rows as attempts. A row that names no task is a task of its own.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT
        * EXCLUDE (state),
        lower(text_of(state)) AS state_text,
        sampled_us(submit) AS submit_us,
        event_us(start, submit) AS start_us,
        event_us("end", submit) AS end_us,
        cores_of(cpu) AS cpu_number,
        size_of(memory) AS memory_number,
        number_of(gpu) AS gpu_number,
        cores_of(cpu_used) AS cpu_used_number,
        size_of(memory_used) AS memory_used_number,
        list_contains(getvariable('present'), 'end') AS knows_ends,
        list_contains(getvariable('present'), 'start') AS knows_starts,
        -- A spreadsheet's row of totals has no times either.
        knows_starts AND is_unset(submit, submit) AND is_unset(start, submit)
            AND NOT (list_contains(getvariable('present'), 'job') AND is_blank(job))
            AND NOT regexp_matches(concat_ws('|', job, task, owner, name, state), '(?i)(^|\|) *((grand |sub)?totals?|sum)[ :]*(\||$)')
            AS was_running
    FROM raw
    WHERE NOT (is_blank(job) AND is_blank(task) AND is_blank(submit) AND is_blank(start) AND is_blank(cpu))
)

SELECT
    ordinal,
    id_of(job) AS job_id,
    coalesce(id_of(task), format('{} row {:09}', getvariable('unit'), ordinal)) AS task,
    CASE WHEN NOT was_running THEN submit_us END AS submit_us,
    -- Where the wait is unknown, a task starts at its submit.
    CASE WHEN knows_ends AND NOT knows_starts THEN submit_us ELSE start_us END AS start_us,
    knows_starts AS is_queued,
    knows_ends AND NOT knows_starts AS is_approximate,
    was_running,
    end_us,
    CASE WHEN is_zero("end") AND parsed.start_us IS NOT NULL AND end_us IS NULL THEN -1 ELSE end_us - parsed.start_us END AS duration_us,
    CASE
        WHEN knows_ends AND end_us IS NULL THEN 'open'
        WHEN knows_ends AND knows_starts THEN 'ended'
    END AS state,
    CASE
        WHEN regexp_matches(state_text, '^(completed?|succe|finished|done)') THEN 'completed'
        WHEN regexp_matches(state_text, '^(fail|error|oom|out_of_memory)') THEN 'failed'
        WHEN regexp_matches(state_text, '^(timed?[ _]?out|deadline)') THEN 'timed_out'
        WHEN regexp_matches(state_text, '^(evict|preempt)') THEN 'evicted'
        WHEN regexp_matches(state_text, '^(cancel|kill)') THEN 'cancelled'
    END AS outcome,
    (NOT was_running)::INTEGER AS submits,
    finite(cpu_number) AS cpu,
    finite(memory_number) AS memory,
    finite(gpu_number) AS gpu,
    finite(cpu_used_number) AS cpu_used,
    finite(memory_used_number) AS memory_used,
    finite(cores_of(parsed.cpu_peak)) AS cpu_peak,
    finite(size_of(parsed.memory_peak)) AS memory_peak,
    id_of(machine) AS machine_id,
    nullif(text_of(owner), '') AS user_name,
    nullif(text_of(name), '') AS name,
    finite(number_of(nodes)) AS nodes,
    finite(number_of(limit_s)) AS limit_s,
    text_of(account) AS account,
    text_of("partition") AS "partition",
    text_of(qos) AS qos,
    coalesce(
        CASE WHEN NOT was_running THEN time_problem('submit', ordinal, submit, make_timestamptz(parsed.submit_us)) END,
        event_problem('start', ordinal, start, submit, parsed.start_us),
        event_problem('end', ordinal, "end", submit, end_us),
        amount_problem('cpu', ordinal, parsed.cpu, cpu_number),
        size_problem('memory', ordinal, parsed.memory, memory_number),
        amount_problem('gpu', ordinal, parsed.gpu, gpu_number),
        amount_problem('cpu_used', ordinal, parsed.cpu_used, cpu_used_number),
        size_problem('memory_used', ordinal, parsed.memory_used, memory_used_number)
    ) AS problem
FROM parsed
