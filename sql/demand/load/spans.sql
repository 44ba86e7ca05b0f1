-- When each attempt was held and when it was queued. An open one goes on to the input's end.
-- Grain: one row per attempt.
SELECT
    * EXCLUDE (copies) REPLACE (cpu * copies AS cpu, memory * copies AS memory, gpu * copies AS gpu, nodes * copies AS nodes),
    epoch_us(started_at) AS held_from_us,
    round(duration_s * 1e6)::BIGINT AS duration_us,
    CASE
        WHEN suspended_at IS NOT NULL THEN epoch_us(suspended_at)
        WHEN state = 'running' THEN greatest(input_end_us(), held_from_us)
        WHEN ended_at > started_at THEN epoch_us(ended_at)
        -- Its duration is right when the clocks go back.
        WHEN ended_at = started_at OR duration_us IS NOT NULL THEN held_from_us + coalesce(duration_us, 0)
    END AS held_until_us,
    -- Less than that span if it was suspended.
    coalesce(duration_us, held_until_us - held_from_us) AS held_us,
    epoch_us(queued_at) AS queued_from_us,
    CASE WHEN state = 'waiting' THEN input_end_us() WHEN state IS NOT NULL OR started_at IS NOT NULL THEN epoch_us(coalesce(started_at, ended_at)) END
        AS queued_until_us,
    -- What precedes the input did not begin to wait where the input does.
    CASE WHEN submits > 0 AND wait_s IS NOT NULL THEN greatest(held_from_us - queued_from_us, 0) END AS wait_us
-- A range of pending tasks is one row.
FROM (SELECT *, greatest(submits, 1) AS copies FROM attempts)
