-- A log in the Standard Workload Format, version 2.2, as attempts. CPU is in processors and memory in GiB.
-- Jobs that were submitted on one local day and agree in all of `source.peers` are the tasks of one job.
-- Grain: one row per line of a whole job. Lines for partial executions (status 2 to 4) are summed for a job without one.
WITH split AS (
    SELECT
        ordinal,
        regexp_extract_all(split_part(line, ';', 1), '\S+') AS fields,
        [try_cast(field AS DOUBLE) FOR field IN fields] AS numbers,
        -- -1 is unknown.
        [CASE WHEN number BETWEEN 0 AND 1e12 THEN number END FOR number IN numbers] AS known
    FROM lines
    WHERE len(fields) > 0
),

named AS (
    SELECT
        ordinal,
        known[1]::BIGINT AS number,
        coalesce(getvariable('origin_us'), 0) + (known[2] * 1e6)::BIGINT AS submit_us,
        (coalesce(known[3], 0) * 1e6)::BIGINT AS wait_us,
        -- A job that was cancelled in the queue has status 5 and no run time.
        CASE WHEN known[4] > 0 OR known[11] IS DISTINCT FROM 5 THEN (known[4] * 1e6)::BIGINT END AS run_us,
        coalesce(nullif(known[8], 0), known[5]) AS requested,
        coalesce(known[5], known[8]) AS given,
        -- Over ten times the time held, a CPU time is damage.
        known[6] > 10 * known[4] AND known[4] > 0 AS is_impossible,
        CASE WHEN is_impossible IS NOT true THEN known[6] END AS cpu_s,
        known[3] IS NOT NULL AS knows_wait,
        known[7] AS used_kb,
        known[10] AS requested_kb,
        known[11] AS status,
        MAP {
            'user': known[12], 'group': known[13], 'executable': known[14], 'queue': known[15], 'partition': known[16],
            'processors': requested, 'requested_time': known[9]
        }::MAP(VARCHAR, BIGINT) AS traits,
        CASE
            WHEN len(fields) <> 18 THEN format('the row has {} fields, where the format has 18', len(fields))
            WHEN list_count([1 FOR value IN numbers IF abs(value) <= 1e12]) < 18
                THEN format('field {} is not a number up to 1e12', [place FOR value, place IN numbers IF NOT coalesce(abs(value) <= 1e12, false)][1])
            WHEN status IN (2, 3, 4) AND number IS NOT NULL THEN NULL
            WHEN submit_us IS NULL THEN 'the submit time is unknown'
            WHEN greatest(known[2], known[3], known[4]) > 4e9 THEN 'a time is over a century long'
            WHEN greatest(requested, given) > 1e9 THEN 'the job has over a billion processors'
        END AS problem
    FROM split
),

jobs AS (
    SELECT *, 0 AS paused_us FROM named WHERE problem IS NOT NULL OR coalesce(status NOT IN (2, 3, 4), true)
    UNION ALL
    -- Only the first part has the submit time, and each later one's wait counts from the end of the one before.
    SELECT
        * REPLACE (
            sum(run_us) OVER job::BIGINT AS run_us,
            sum(cpu_s) OVER job AS cpu_s,
            max(used_kb) OVER job AS used_kb,
            CASE arg_max(status, ordinal) OVER job WHEN 3 THEN 1 WHEN 4 THEN 0 END AS status,
            CASE WHEN submit_us IS NULL THEN 'the submit time is unknown' END AS problem
        ),
        sum(wait_us) OVER job::BIGINT - wait_us AS paused_us
    FROM named
    ANTI JOIN (FROM named WHERE coalesce(status NOT IN (2, 3, 4), true)) USING (number)
    WHERE problem IS NULL AND status IN (2, 3, 4)
    WINDOW job AS (PARTITION BY number)
    QUALIFY ordinal = min(ordinal) OVER job
),

grouped AS (
    SELECT
        *,
        timezone(getvariable('time_zone'), make_timestamptz(submit_us))::DATE AS day,
        [trait || ' ' || traits[trait] FOR trait IN getvariable('source.peers')::VARCHAR[]] AS shared,
        len(shared) > 0 AND list_count(shared) = len(shared) AS has_peers
    FROM jobs
)

SELECT
    ordinal,
    CASE
        WHEN number IS NOT NULL AND has_peers THEN day || ', ' || array_to_string(shared, ', ')
        -- Each log numbers its jobs from 1.
        WHEN getvariable('is_in_folder') THEN coalesce(getvariable('origin_us') // 1000000, 0) || '/' || number
        ELSE number::VARCHAR
    END AS job_id,
    CASE WHEN has_peers THEN number ELSE 0 END AS task,
    submit_us,
    CASE WHEN run_us IS NOT NULL THEN submit_us + wait_us END AS start_us,
    submit_us + wait_us + coalesce(run_us, 0) + paused_us AS end_us,
    run_us AS duration_us,
    'ended' AS state,
    MAP {0: 'failed', 1: 'completed', 5: 'cancelled'}[status::BIGINT] AS outcome,
    1 AS submits,
    requested AS cpu,
    requested_kb * requested / 2 ** 20 AS memory,
    cpu_s * given * 1e6 / nullif(run_us, 0) AS cpu_used,
    used_kb * given / 2 ** 20 AS memory_used,
    given AS cpu_given,
    requested_kb * given / 2 ** 20 AS memory_given,
    knows_wait AS is_queued,
    NOT knows_wait AND run_us IS NOT NULL AS is_approximate,
    getvariable('processors') AS cpu_installed,
    run_us IS NULL AND status IS DISTINCT FROM 5 AS lacks_run_time,
    is_impossible,
    traits['user'] AS user_name,
    traits['executable'] AS name,
    traits['group'] AS account,
    traits['partition'] AS "partition",
    traits['queue'] AS qos,
    traits['requested_time'] AS limit_s,
    CASE WHEN has_peers THEN epoch_us(timezone(getvariable('time_zone'), day + INTERVAL 1 DAY)) END AS closes_us,
    problem
FROM grouped
