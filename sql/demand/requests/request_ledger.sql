-- Requests by when they were made and, for stragglers, by when that became known.
-- Any view of the series as they stood at an earlier time is a sum over this.
-- Grain: one row per five-minute slot, class and slot labelled.
SELECT
    slot_start::TIMESTAMPTZ AS slot_start,
    class::VARCHAR AS class,
    CASE
        WHEN class = 'straggler' THEN make_timestamptz(epoch_us(labelled_at) - epoch_us(labelled_at) % 300000000)
    END AS labelled_slot_start,
    sum(submits)::BIGINT AS submits,
    sum(cpu)::DECIMAL(38, 12) AS cpu,
    sum(memory)::DECIMAL(38, 12) AS memory,
    sum(gpu)::DECIMAL(38, 12) AS gpu,
    sum(unsized)::BIGINT AS unsized
FROM job_requests
GROUP BY ALL
ORDER BY slot_start, class, labelled_slot_start
