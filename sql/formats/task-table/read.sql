-- A task table's rows as attempts. A row that names no task is a task of its own.
-- Grain: one row per row that is not blank.
WITH fields AS (
    SELECT
        * EXCLUDE (state),
        lower(text_of(state)) AS state_text,
        sampled_us(submit) AS submit_us,
        CASE WHEN NOT has('start') AND has('wait_time') THEN seconds_of(wait_time, getvariable('duration_s')) END AS wait_s,
        CASE WHEN NOT (has('start') AND has('end')) AND has('run_time') THEN seconds_of(run_time, getvariable('duration_s')) END AS run_s,
        event_us(start, submit) AS stated_start_us,
        event_us("end", submit) AS stated_end_us,
        cores_of(cpu) AS cpu_number,
        size_of(memory) AS memory_number,
        number_of(gpu) / per_whole(getvariable('source.gpu_unit')) AS gpu_number,
        number_of(replicas) AS replicas_number,
        cores_of(cpu_used) AS cpu_used_number,
        size_of(memory_used) AS memory_used_number,
        has('end') OR has('run_time') AS knows_ends,
        has('start') OR has('wait_time') OR has('end') AND has('run_time') AS knows_starts,
        -- A spreadsheet's row of totals has no times either.
        has('start') AND is_unset(submit, submit) AND is_unset(start, submit)
            AND NOT (has('job') AND is_blank(job))
            AND NOT regexp_matches(concat_ws('|', job, task, owner, name, state), '(?i)(^|\|) *((grand |sub)?totals?|sum)[ :]*(\||$)')
            AS was_running
    FROM raw
    WHERE NOT (is_blank(job) AND is_blank(task) AND is_blank(submit) AND is_blank(start) AND is_blank(cpu))
),

timed AS (
    SELECT
        *,
        CASE WHEN wait_s BETWEEN 0 AND 4e9 THEN (wait_s * 1e6)::BIGINT END AS wait_us,
        CASE WHEN run_s BETWEEN 0 AND 4e9 THEN (run_s * 1e6)::BIGINT END AS run_us,
        CASE WHEN has('start') THEN stated_start_us WHEN has('wait_time') THEN submit_us + wait_us ELSE stated_end_us - run_us END AS start_us,
        CASE WHEN has('end') THEN stated_end_us WHEN knows_starts THEN start_us + run_us ELSE submit_us + run_us END AS end_us,
        coalesce(finite(replicas_number), 1) AS copies,
        regexp_matches(state_text, '^(pending|queued|waiting)') AS is_waiting,
        regexp_matches(state_text, '^(running|active)') AS is_running,
        CASE
            WHEN regexp_matches(state_text, '^(completed?|succe|finished|done)') THEN 'completed'
            WHEN regexp_matches(state_text, '^(fail|error|oom|out_of_memory)') THEN 'failed'
            WHEN regexp_matches(state_text, '^(timed?[ _]?out|deadline)') THEN 'timed_out'
            WHEN regexp_matches(state_text, '^(evict|preempt)') THEN 'evicted'
            WHEN regexp_matches(state_text, '^(cancel|kill)') THEN 'cancelled'
        END AS outcome
    FROM fields
),

parsed AS (
    -- Of a task that is not over, a wait or a run time is the time so far.
    SELECT * REPLACE (
        CASE WHEN NOT (is_waiting AND NOT has('start')) THEN start_us END AS start_us,
        CASE WHEN NOT ((is_waiting OR is_running) AND NOT has('end')) THEN end_us END AS end_us,
        CASE WHEN NOT (is_waiting OR is_running) THEN run_us END AS run_us
    )
    FROM timed
)

SELECT
    ordinal,
    id_of(job) AS job_id,
    coalesce(id_of(task), format('{} row {:09}', getvariable('unit'), ordinal)) AS task,
    CASE WHEN NOT was_running THEN submit_us END AS submit_us,
    -- Where the wait is unknown, a task starts at its submit.
    CASE WHEN knows_ends AND NOT knows_starts THEN submit_us ELSE start_us END AS start_us,
    knows_starts AND NOT getvariable('lacks_submit') AS is_queued,
    knows_ends AND NOT knows_starts AS is_approximate,
    was_running,
    end_us,
    CASE WHEN is_zero("end") AND parsed.start_us IS NOT NULL AND end_us IS NULL THEN -1 ELSE coalesce(end_us - parsed.start_us, run_us) END AS duration_us,
    CASE
        WHEN knows_ends AND end_us IS NULL AND outcome IS NULL THEN 'open'
        WHEN knows_ends AND (knows_starts OR has('run_time')) THEN 'ended'
    END AS state,
    outcome,
    (NOT was_running)::INTEGER AS submits,
    finite(cpu_number) * copies AS cpu,
    finite(memory_number) * copies AS memory,
    finite(gpu_number) * copies AS gpu,
    finite(cpu_used_number) AS cpu_used,
    finite(memory_used_number) AS memory_used,
    finite(cores_of(parsed.cpu_peak)) AS cpu_peak,
    finite(size_of(parsed.memory_peak)) AS memory_peak,
    id_of(machine) AS machine_id,
    nullif(text_of(owner), '') AS user_name,
    nullif(text_of(name), '') AS name,
    finite(number_of(nodes)) AS nodes,
    finite(seconds_of(limit_s, 1)) AS limit_s,
    lacks_offset(submit) AS is_local,
    NOT (has('start') AND has('end')) AND has('run_time') AS is_derived,
    has('wait_time') AND NOT has('start') AS states_wait,
    CASE WHEN getvariable('source.memory_unit') IS NULL AND memory_number > 0 THEN getvariable('has_sizes') END AS memory_has_unit,
    text_of(account) AS account,
    text_of("partition") AS "partition",
    text_of(qos) AS qos,
    coalesce(
        CASE WHEN NOT was_running THEN time_problem('submit', ordinal, submit, make_timestamptz(parsed.submit_us)) END,
        event_problem('start', ordinal, start, submit, stated_start_us),
        event_problem('end', ordinal, "end", submit, stated_end_us),
        CASE WHEN NOT has('start') THEN number_problem('wait_time', ordinal, wait_time, wait_s, '4e9') END,
        CASE WHEN NOT (has('start') AND has('end')) THEN number_problem('run_time', ordinal, run_time, run_s, '4e9') END,
        amount_problem('replicas', ordinal, replicas, replicas_number),
        amount_problem('cpu', ordinal, parsed.cpu, cpu_number),
        size_problem('memory', ordinal, parsed.memory, memory_number),
        amount_problem('gpu', ordinal, parsed.gpu, gpu_number),
        amount_problem('cpu_used', ordinal, parsed.cpu_used, cpu_used_number),
        size_problem('memory_used', ordinal, parsed.memory_used, memory_used_number)
    ) AS problem
FROM parsed
