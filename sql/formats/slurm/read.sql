-- A dump's jobs as attempts. An array is one job, and any other is a job of one task. CPU is in cores and memory in GiB.
-- Grain: one row per attempt, of which a line with a range of pending tasks has several. A range of over
-- 1,000 stays one row, with their number as `submits`.
WITH typed AS (
    SELECT
        *,
        sampled_us(submit) AS submit_us,
        sampled_us(eligible) AS eligible_us,
        sampled_us(start) AS started_us,
        sampled_us("end") AS ended_us,
        CASE WHEN has_any(['elapsed']) THEN clock_us(elapsed) ELSE (amount_of(elapsed, 1) * 1e6)::BIGINT END AS elapsed_us,
        clock_us(total_cpu) AS cpu_us,
        amount_of(cpus, 1) AS cpu,
        nullif(amount_of(given_cpus, 1), 0) AS cpu_given,
        megabytes_of(rtrim(req_mem, 'nc?')) AS req_mb,
        CASE WHEN contains(id, '[') AND is_job_id(id) THEN ranges_of(id) END AS ranges,
        list_sum([(coalesce(bounds[2], bounds[1]) - bounds[1]) // coalesce(bounds[3], 1) + 1 FOR bounds IN ranges]) AS pending,
        coalesce(
            nullif(amount_of(split_part(nodes, '-', 1), 1), 0), CASE WHEN coalesce(nodes, '') = '' AND NOT is_unset(machine_id) THEN nodes_in(machine_id) END
        ) AS node_count,
        state IN ('PENDING', 'RUNNING', 'SUSPENDED') AS is_open
    FROM job_rows
    LEFT JOIN step_usage USING (ordinal)
    WHERE shows_job OR problem IS NOT NULL OR has_any(['jobid', 'jobidraw']) OR NOT EXISTS (FROM job_rows WHERE shows_job)
),

timed AS (
    SELECT
        *,
        CASE
            WHEN is_open THEN NULL
            WHEN has_any(['end']) THEN ended_us
            WHEN NOT is_open AND is_unset(start) AND has_any(['start']) THEN submit_us
            WHEN NOT is_open THEN started_us + elapsed_us
        END AS end_us,
        -- A pending job's Start is only an estimate.
        CASE WHEN state = 'PENDING' THEN NULL WHEN has_any(['start']) THEN started_us WHEN elapsed_us > 0 THEN end_us - elapsed_us END AS began_us,
        -- Elapsed leaves out suspended time, and is right when the clocks change.
        CASE WHEN end_us IS NOT NULL AND began_us IS NOT NULL
            THEN coalesce(elapsed_us, end_us - began_us - coalesce(clock_us(suspended), 0)) END AS ran_us,
        -- A job that left the queue without running may have a start at its end.
        coalesce(state IN ('CANCELLED', 'DEADLINE') AND ran_us = 0 OR state = 'REVOKED', false) AS was_withdrawn,
        -- Bit 31 is Slurm's flag for "per CPU", which some versions let into the number.
        CASE
            WHEN req_mb >= 2 ** 31 THEN (req_mb - 2 ** 31) * cpu
            WHEN req_mem LIKE '%c' THEN req_mb * cpu
            WHEN req_mem LIKE '%n' THEN req_mb * node_count
            ELSE req_mb
        END AS asked_mb
    FROM typed
),

sized AS (
    SELECT
        *,
        coalesce(
            nullif(megabytes_of(tres_of(req_tres, 'mem')), 0), nullif(asked_mb, 0), megabytes_of(tres_of(alloc_tres, 'mem'))
        ) AS memory_mb,
        coalesce(
            gpus_of(req_tres),
            nullif(gres_gpus(req_gres), 0) * CASE WHEN req_gres LIKE 'PER_JOB%' THEN 1 ELSE coalesce(node_count, 1) END,
            gpus_of(alloc_tres), nullif(gres_gpus(alloc_gres), 0),
            CASE WHEN concat(req_tres, alloc_tres) <> '' OR has_any(['reqgres', 'allocgres']) THEN 0 END
        ) AS gpu,
        nullif(megabytes_of(tres_of(alloc_tres, 'mem')), 0) AS given_mb,
        coalesce(gpus_of(alloc_tres), nullif(gres_gpus(alloc_gres), 0)) AS gpu_given,
        coalesce(ran_us > 0 AND cpu_us > 10 * ran_us::DOUBLE * coalesce(cpu_given, cpu), false) AS is_impossible
    FROM timed
),

judged AS (
    SELECT
        * EXCLUDE (problem),
        coalesce(sized.problem, CASE
            WHEN NOT is_job_id(id) AND contains(id, '[')
                THEN 'the list of array tasks in JobID is cut short. Dump with SLURM_BITSTR_LEN=0'
            WHEN NOT is_job_id(id) THEN format('JobID is {}, which is no job, array task or step', shown(id))
            WHEN pending > 4000001
                THEN 'the array has more tasks than Slurm allows'
            WHEN NOT is_time(submit_us) THEN not_a_time('Submit', submit)
            WHEN NOT is_time(eligible_us) AND NOT is_unset(eligible) THEN not_a_time('Eligible', eligible)
            WHEN NOT is_time(started_us) AND NOT is_unset(start) THEN not_a_time('Start', start)
            WHEN NOT is_time(ended_us) AND NOT is_unset("end") THEN not_a_time('End', "end")
            WHEN elapsed_us IS NULL AND NOT is_unset(elapsed) THEN format('Elapsed is {}, which is no duration', shown(elapsed))
            WHEN cpu_us IS NULL AND NOT is_unset(total_cpu) THEN format('TotalCPU is {}, which is no duration', shown(total_cpu))
            WHEN cpu IS NULL AND NOT is_unset(cpus) OR greatest(cpu, cpu_given) > 1e9 THEN format('the count of CPUs is {}', shown(cpus))
            WHEN req_mb IS NULL AND NOT is_unset(rtrim(req_mem, '?')) THEN format('ReqMem is {}, which is no size', shown(req_mem))
            WHEN greatest(memory_mb, gpu, given_mb, gpu_given) > 1e15 THEN 'the job asks for more than any cluster has'
        END) AS problem
    FROM sized
)

SELECT
    ordinal,
    CASE WHEN getvariable('source.cluster_in_id') THEN coalesce(cluster || '/', '') ELSE '' END || split_part(id, '_', 1) AS job_id,
    unnest(CASE
        WHEN NOT has_any(['jobid', 'jobidraw']) THEN [format('{} row {:09}', getvariable('unit'), ordinal)]
        WHEN ranges IS NULL OR pending > 1000 OR problem IS NOT NULL THEN [coalesce(nullif(split_part(id, '_', 2), ''), '0')]
        ELSE flatten([
            generate_series(bounds[1], coalesce(bounds[2], bounds[1]), coalesce(bounds[3], 1)) FOR bounds IN ranges
        ])::VARCHAR[]
    END) AS task,
    submit_us,
    CASE WHEN NOT was_withdrawn THEN began_us END AS start_us,
    end_us,
    CASE WHEN NOT was_withdrawn THEN ran_us END AS duration_us,
    CASE
        WHEN judged.state = 'REVOKED' THEN 'revoked'
        WHEN is_open OR has_any(['end']) AND end_us IS NULL THEN 'open'
        WHEN end_us IS NULL OR NOT has_any(['start', 'elapsed', 'elapsedraw']) THEN NULL
        WHEN judged.state IN ('REQUEUED', 'RESIZING') THEN 'requeued'
        ELSE 'ended'
    END AS state,
    CASE
        WHEN judged.state = 'COMPLETED' THEN 'completed'
        WHEN judged.state IN ('FAILED', 'OUT_OF_MEMORY', 'NODE_FAIL', 'BOOT_FAIL') THEN 'failed'
        WHEN judged.state IN ('TIMEOUT', 'DEADLINE') THEN 'timed_out'
        WHEN judged.state IN ('CANCELLED', 'REVOKED') THEN 'cancelled'
        WHEN judged.state = 'PREEMPTED' THEN 'evicted'
        WHEN judged.state = 'RESIZING' THEN 'resized'
    END AS outcome,
    CASE WHEN pending > 1000 THEN pending WHEN judged.state = 'REVOKED' AND getvariable('source.cluster_in_id') THEN 0 ELSE 1 END AS submits,
    cpu,
    memory_mb / 1024 AS memory,
    gpu,
    -- A dump without steps, or from a site that gathers no usage, has zeros.
    CASE WHEN NOT is_impossible THEN nullif(cpu_us, 0) / nullif(greatest(ran_us, 0), 0) END AS cpu_used,
    is_impossible,
    memory_peak,
    disk_read_gib,
    disk_written_gib,
    machine_id,
    cpu_given,
    given_mb / 1024 AS memory_given,
    gpu_given,
    eligible_us,
    CASE WHEN judged.state = 'SUSPENDED' THEN began_us + judged.elapsed_us END AS suspended_us,
    suspended_us IS NOT NULL AS is_approximate,
    -- A job that is held, or waits for another, has no Eligible time yet.
    start_us IS NOT NULL OR judged.state IS DISTINCT FROM 'RUNNING' AND (eligible_us IS NOT NULL OR NOT has_any(['eligible'])) AS is_queued,
    user_name,
    name,
    cluster,
    coalesce(nullif(amount_of(given_nodes, 1), 0), node_count) AS nodes,
    coalesce(clock_us(time_limit) / 1e6, try_cast(limit_minutes AS DOUBLE) * 60) AS limit_s,
    account,
    "partition",
    qos,
    req_mem LIKE '%n' AND req_mb > 0 AND memory_mb IS NULL AS lacks_nodes,
    lacks_offset(submit) AS is_local,
    judged.elapsed_us + coalesce(clock_us(suspended), 0) AS elapsed_us,
    NOT (has_any(['start']) AND has_any(['end'])) AS is_derived,
    problem
FROM judged
