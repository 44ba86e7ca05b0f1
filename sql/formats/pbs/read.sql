-- PBS's and Torque's records as attempts. An array is one job. CPU is in cores and memory in GiB. A record without its
-- job's times has its own as submit, and no `name`: merging keeps it only where no other shows the job.
-- Grain: one row per record, but for a start whose end is in the same file.
WITH typed AS (
    SELECT
        *,
        kind IN ('S', 'E') OR kind = 'R' AND time_us_of(pairs, 'start') IS NOT NULL AND time_us_of(pairs, 'ctime') IS NOT NULL AS is_dated,
        CASE WHEN is_dated THEN time_us_of(pairs, 'start') END AS start_us,
        CASE WHEN kind IN ('R', 'E', 'D', 'A') THEN coalesce(time_us_of(pairs, 'end'), stamp_us) END AS end_us,
        value_of(pairs, 'Resource_List.nodes') AS node_list,
        coalesce(
            count_of(pairs, 'Resource_List.procs') + coalesce(over_nodes(node_list, 'ppn', 1), 0),
            greatest(count_of(pairs, 'Resource_List.ncpus'), over_nodes(node_list, 'ppn', 1)),
            count_of(pairs, 'total_execution_slots')
        ) AS cpu,
        seconds_in(value_of(pairs, 'resources_used.walltime')) AS ran_s,
        seconds_in(value_of(pairs, 'resources_used.cput')) AS cpu_s,
        seconds_in(value_of(pairs, 'Resource_List.walltime')) AS limit_s,
        count_of(pairs, 'Exit_status') AS exit_status,
        list_distinct([split_part(host, '/', 1) FOR host IN string_split(value_of(pairs, 'exec_host'), '+')]) AS hosts
    FROM (SELECT * EXCLUDE (tasks), unnest(tasks) AS task FROM records)
    QUALIFY problem IS NOT NULL OR CASE
        WHEN kind = 'S' THEN NOT bool_or(kind IN ('E', 'R')) OVER (PARTITION BY number, task, start_us)
        WHEN kind = 'Q' THEN ordinal = min(ordinal) OVER (PARTITION BY number, task) AND NOT bool_or(is_dated) OVER (PARTITION BY number, task)
        ELSE true
    END
)

SELECT
    ordinal,
    CASE WHEN getvariable('source.cluster_in_id') THEN coalesce(cluster || '/', '') ELSE '' END || number AS job_id,
    task,
    CASE WHEN is_dated THEN coalesce(time_us_of(pairs, 'ctime'), time_us_of(pairs, 'qtime')) ELSE stamp_us END AS submit_us,
    time_us_of(pairs, 'etime') AS eligible_us,
    start_us,
    end_us,
    -- The wall time leaves out a suspension. Some servers do not measure it.
    CASE WHEN start_us IS NOT NULL AND end_us IS NOT NULL THEN least(end_us - start_us, (nullif(ran_s, 0) * 1e6)::BIGINT) END AS duration_us,
    CASE WHEN kind IN ('Q', 'S') THEN 'open' WHEN kind = 'R' THEN 'requeued' ELSE 'ended' END AS state,
    CASE
        WHEN kind IN ('Q', 'S', 'R') THEN NULL
        WHEN kind <> 'E' OR start_us IS NULL THEN 'cancelled'
        WHEN exit_status = 0 THEN 'completed'
        WHEN exit_status = -29 OR ran_s >= limit_s THEN 'timed_out'
        -- 256 plus SIGTERM, which qdel sends.
        WHEN exit_status = 271 THEN 'cancelled'
        WHEN exit_status IS NOT NULL THEN 'failed'
    END AS outcome,
    (is_dated OR kind = 'Q')::INTEGER AS submits,
    cpu,
    count_of(pairs, 'total_execution_slots') AS cpu_given,
    coalesce(gibibytes_in(value_of(pairs, 'Resource_List.mem')), gibibytes_in(value_of(pairs, 'Resource_List.pmem')) * cpu) AS memory,
    coalesce(count_of(pairs, 'Resource_List.ngpus'), count_of(pairs, 'Resource_List.gpus'),
        over_nodes(value_of(pairs, 'Resource_List.select'), 'ngpus', 0), over_nodes(node_list, 'gpus', 0), CASE WHEN cpu IS NOT NULL THEN 0 END) AS gpu,
    -- Over ten times the time held, a CPU time is damage.
    CASE WHEN cpu_s * 1e6 <= 10 * duration_us * coalesce(cpu_given, cpu) THEN nullif(cpu_s, 0) * 1e6 / nullif(duration_us, 0) END AS cpu_used,
    nullif(gibibytes_in(value_of(pairs, 'resources_used.mem')), 0) AS memory_peak,
    coalesce(nullif(len(hosts), 0), count_of(pairs, 'unique_node_count'), count_of(pairs, 'Resource_List.nodect'), over_nodes(node_list, 'nodes', 1)) AS nodes,
    array_to_string(list_sort(hosts), ',') AS machine_id,
    limit_s,
    value_of(pairs, 'user') AS user_name,
    CASE WHEN is_dated THEN coalesce(value_of(pairs, 'jobname'), '') END AS name,
    coalesce(value_of(pairs, 'account'), nullif(value_of(pairs, 'project'), '_pbs_project_default'), value_of(pairs, 'group')) AS account,
    value_of(pairs, 'queue') AS "partition",
    cluster,
    coalesce(typed.problem, CASE WHEN greatest(cpu, cpu_given, gpu, memory) > 1e9 THEN 'the job asks for more than any cluster has' END) AS problem
FROM typed
