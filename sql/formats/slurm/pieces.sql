-- The lines that are pieces of one row, since free text in it has a line end.
-- Grain: one row per such line, with the line that its row begins on. That is null for text above a row's first field.
WITH short AS (
    SELECT
        ordinal, line, len(fields_of(line)) - 1 AS marks,
        regexp_full_match(fields_of(line)[1], '\d+([_+.]\S*)?') AND (marks > 0 OR ordinal = last_ordinal) AS has_id,
        -- A row that was cut short, or a message of sacct's own.
        has_id OR regexp_matches(line, '^(sacct|slurm\w*): |\d{4}-\d\d-\d\dT\d\d:\d\d:\d\d' || regexp_escape(getvariable('delimiter')::VARCHAR)) AS is_cut
    FROM lines, (SELECT max(ordinal) AS last_ordinal FROM lines)
    WHERE len(getvariable('free_places')) > 0 AND ordinal > getvariable('header_ordinal') AND surplus(fields_of(line)) < 0
),

runs AS (
    SELECT *, (ordinal - row_number() OVER (ORDER BY ordinal), count(*) FILTER (has_id AND list_contains(getvariable('free_places'), marks + 1)) OVER (ORDER BY ordinal)) AS run
    FROM short
),

counted AS (
    SELECT *, ceil(sum(marks) OVER (PARTITION BY run ORDER BY ordinal) / (len(getvariable('names')) - 1)) AS nth FROM runs
),

judged AS (
    SELECT
        *,
        min(ordinal) OVER pieces AS first_ordinal,
        sum(marks) OVER pieces = len(getvariable('names')) - 1
            AND list_contains(getvariable('free_places'), arg_min(marks, ordinal) OVER pieces + 1) AS is_whole,
        min(ordinal) OVER (PARTITION BY run) - 1 AS above,
        bool_or(is_cut) OVER (PARTITION BY run) AS follows_cut
    FROM counted
    WINDOW pieces AS (PARTITION BY run, nth)
)

SELECT ordinal, line, CASE WHEN is_whole THEN first_ordinal WHEN getvariable('free_places')[1] > 1 THEN above END AS row_ordinal
FROM judged
WHERE is_whole
    OR NOT follows_cut AND above > getvariable('header_ordinal') AND getvariable('free_places')[-1] = len(getvariable('names'))
    OR nth = 0 AND NOT is_cut AND getvariable('free_places')[1] = 1
