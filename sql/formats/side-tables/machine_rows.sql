-- Parses an inventory of machines.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT
        raw AS given, ordinal, text_of(machine_id) AS machine_id, sampled_us(since) AS from_us,
        number_of(COLUMNS('^(cores|memory_gib|cpu_capacity|memory_capacity)$')) AS '\0',
        [nullif(text_of(cell), '') FOR cell IN cells] AS labels
    FROM raw
    WHERE NOT (is_blank(raw.machine_id) AND is_blank(raw.cores) AND is_blank(raw.memory_gib))
)

SELECT
    * EXCLUDE (given),
    coalesce(
        CASE WHEN machine_id = '' THEN format('data row {} has no machine_id', ordinal) END,
        CASE WHEN NOT is_blank(given.since) THEN time_problem('since', ordinal, given.since, make_timestamptz(from_us)) END,
        number_problem('cores', ordinal, given.cores, cores, '1e6'),
        number_problem('memory_gib', ordinal, given.memory_gib, memory_gib, '1e6'),
        number_problem('cpu_capacity', ordinal, given.cpu_capacity, cpu_capacity, '1e18'),
        number_problem('memory_capacity', ordinal, given.memory_capacity, memory_capacity, '1e18'),
        CASE WHEN least(cores, memory_gib, cpu_capacity, memory_capacity) < 0 THEN format('data row {} has a size under 0', ordinal) END,
        CASE WHEN count(DISTINCT (cores, memory_gib, cpu_capacity, memory_capacity, labels)) OVER (PARTITION BY machine_id, from_us) > 1
            THEN format('data row {} and another describe one machine differently. Remove one, or date them in a column named since', ordinal)
        END,
        CASE WHEN count(coalesce(cores, memory_gib, cpu_capacity, memory_capacity)) OVER () + sum(list_count(labels)) OVER () = 0
            THEN 'no row has cores, memory_gib, cpu_capacity, memory_capacity or a label of machines.group_by'
        END
    ) AS problem
FROM parsed
