-- Parses a table of events. A date without a time stands for the whole day, as the start and as the end.
-- Grain: one row per row that is not blank.
WITH parsed AS (
    SELECT
        ordinal, start, "end", raw.factor AS given_factor,
        coalesce(nullif(text_of(name), ''), 'event') AS name,
        nullif(text_of(unique_id), '') AS unique_id,
        coalesce(number_of(raw.factor), percent_of(raw.factor) / 100) AS factor,
        make_timestamptz(sampled_us(start)) AS starts_at,
        CASE WHEN is_blank("end") THEN starts_at ELSE make_timestamptz(sampled_us("end")) END AS last_at,
        CASE WHEN is_blank("end") THEN text_of(start) ELSE text_of("end") END AS last_text
    FROM raw
    WHERE NOT (is_blank(start) AND is_blank("end") AND is_blank(raw.name))
)

SELECT
    ordinal, name, unique_id, finite(parsed.factor) AS factor, starts_at,
    CASE
        WHEN NOT regexp_matches(last_text, ':|^[\d.]{9,}$') OR regexp_full_match(last_text, '\d\d?\.\d\d?\.\d{4}')
            THEN timezone(getvariable('time_zone'), timezone(getvariable('time_zone'), last_at) + INTERVAL 1 DAY)
        ELSE last_at
    END AS ends_at,
    coalesce(
        time_problem('start', ordinal, start, starts_at),
        CASE WHEN NOT is_blank("end") THEN time_problem('end', ordinal, "end", last_at) END,
        number_problem('factor', ordinal, given_factor, parsed.factor, '1e6'),
        CASE WHEN factor < 0 THEN format('data row {} has a factor under 0', ordinal) END,
        CASE WHEN ends_at <= starts_at THEN format('data row {} has no end after its start', ordinal) END
    ) AS problem
FROM parsed
