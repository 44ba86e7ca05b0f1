-- What has to be known of a file's times before its rows are placed.
-- The last submit that is believed. A few rows half a year after all others are mistyped, as are those in the future,
-- unless most are: such a file has a calendar of its own.
SET VARIABLE believed_us = (
    WITH ends AS (
        SELECT
            max(submit_us, 6) AS last_us, count(submit_us) AS rows, count(*) FILTER (submit_us > future_us()) AS future_rows
        FROM parsed_rows
        WHERE problem IS NULL
    )

    SELECT least(
        CASE WHEN future_rows <= rows / 2 THEN future_us() END,
        list_min([
            at_us FOR at_us, place IN last_us
            IF place > 1 AND place - 1 <= rows / 20 AND last_us[place - 1] - at_us > 180 * 24 * hour_us()
        ])
    )
    FROM ends
);

-- The same for a few that were over half a year before all others.
SET VARIABLE believed_from_us = (
    SELECT list_max([
        at_us FOR at_us, place IN first_us IF place > 1 AND place - 1 <= rows / 20 AND at_us - first_us[place - 1] > 180 * 24 * hour_us()
    ])
    FROM (SELECT min(greatest(submit_us, start_us, end_us), 6) AS first_us, count(*) AS rows FROM parsed_rows WHERE problem IS NULL AND state IS DISTINCT FROM 'open')
);

CREATE MACRO is_stray(state, submit_us, start_us, end_us) AS coalesce(
    submit_us > getvariable('believed_us') OR state IS DISTINCT FROM 'open' AND greatest(submit_us, start_us, end_us) < getvariable('believed_from_us'), false
);

SET VARIABLE repeated_hours = (
    SELECT repeated_hours_in(list(DISTINCT day_of(at_us)))
    FROM (SELECT unnest([submit_us, start_us, end_us]) AS at_us FROM parsed_rows WHERE getvariable('time_zone') <> 'UTC' AND problem IS NULL)
);
