-- The machines with more long tails than if each job's had fallen on its tasks at random. A task counts for the
-- machines of its longest attempt. The test is Poisson's, which errs towards silence, and Benjamini and Hochberg's
-- procedure keeps the expected share of false entries under 5%.
-- Grain: one row per machine that stands out.
WITH recent AS (
    SELECT job_id, ended_at
    FROM jobs
    WHERE long_tails > 0 AND ended_at >= (SELECT as_of - to_days(getvariable('stragglers.machine_days')::INTEGER) FROM straggler_span)
),

placed AS MATERIALIZED (
    SELECT job_id, hosts, is_long_tail, avg(is_long_tail::INTEGER) OVER (PARTITION BY job_id) AS share
    FROM (
        SELECT job_id, task_index, arg_max(machine_id, (duration_s, attempt)) AS hosts
        FROM attempts
        SEMI JOIN recent USING (job_id)
        WHERE machine_id IS NOT NULL AND duration_s IS NOT NULL
        GROUP BY job_id, task_index
    )
    JOIN task_labels USING (job_id, task_index)
),

counts AS (
    SELECT
        machine_id,
        count(*) AS tasks,
        count(*) FILTER (is_long_tail) AS long_tails,
        sum(share::DECIMAL(18, 9))::DOUBLE AS expected,
        count(DISTINCT job_id) FILTER (is_long_tail) AS jobs,
        max(ended_at) FILTER (is_long_tail) AS last_at
    FROM placed
    JOIN (SELECT hosts, unnest(hosts_in(hosts)) AS machine_id FROM (SELECT DISTINCT hosts FROM placed)) USING (hosts)
    JOIN recent USING (job_id)
    GROUP BY machine_id
),

tested AS (
    SELECT
        *,
        CASE WHEN long_tails > expected THEN list_sum([
            exp(k * ln(expected) - expected - lgamma(k + 1)) FOR k IN range(long_tails, long_tails + 30 + (10 * sqrt(long_tails))::BIGINT)
        ]) ELSE 1 END AS p_value
    FROM counts
),

ranked AS (
    SELECT *, p_value / cume_dist() OVER (ORDER BY p_value) AS false_share FROM tested
)

SELECT
    machine_id::VARCHAR AS machine_id,
    tasks::BIGINT AS tasks,
    long_tails::BIGINT AS long_tails,
    expected::DOUBLE AS expected,
    jobs::BIGINT AS jobs,
    p_value::DOUBLE AS p_value,
    last_at::TIMESTAMPTZ AS last_at
FROM ranked
QUALIFY min(false_share) OVER (ORDER BY p_value DESC) <= 0.05
ORDER BY p_value, machine_id
