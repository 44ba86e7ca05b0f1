-- What the four tables share: the clock, the event codes and the range of amounts.

-- Google's clock. It counts microseconds, and the trace's window opens at 600 s, 2011-05-01 23:00 UTC.
-- 0 stands for "before the window", and 2^63 - 1 or more for "after" it.
CREATE MACRO window_start_us() AS epoch_us(TIMESTAMP '2011-05-01 23:00:00');

CREATE MACRO is_after_window(trace_us) AS trace_us >= 9223372036854775807;

-- Ten years. A later time is damage, and would make every series that long.
CREATE MACRO is_implausible(trace_us) AS trace_us > 315576000000000 AND NOT is_after_window(trace_us);

-- Microseconds since 1970. What happened before the window is dated at its start.
CREATE MACRO unix_us(trace_us) AS CASE
    WHEN trace_us BETWEEN 1 AND 315576000000000 THEN trace_us::BIGINT + (window_start_us() - 600000000)
    WHEN trace_us = 0 THEN window_start_us()
END;

-- What a job or task event does. UPDATE_PENDING and UPDATE_RUNNING change no state.
CREATE MACRO event_kind(event) AS CASE
    WHEN event = 0 THEN 'submit'
    WHEN event = 1 THEN 'start'
    WHEN event <= 6 THEN 'end'
END;

CREATE MACRO event_problem(trace_us, event, last_event) AS CASE
    WHEN trace_us IS NULL THEN 'the time is empty'
    WHEN is_implausible(trace_us) THEN 'the time is over ten years into the trace'
    WHEN event IS NULL THEN 'the event type is empty'
    WHEN event > last_event THEN format('the event type is {}, not 0 to {}', event, last_event)
END;

-- Resources are fractions of the largest machine. NaN sorts above every number, so it fails too.
CREATE MACRO is_bad_amount(amount) AS amount NOT BETWEEN 0 AND 1e6;

-- Usage is measured in aligned periods of five minutes.
CREATE MACRO period_us() AS 300000000::BIGINT;

CREATE MACRO width_us() AS getvariable('machines.bucket_s')::BIGINT * 1000000;

-- A span much longer than a period is damage, and would make a row for every bucket that it crosses.
-- A CASE whose first branch takes nearly every row is faster than `least`.
CREATE MACRO capped_end_us(at_us, end_us) AS
    CASE WHEN end_us - at_us <= 12 * period_us() THEN end_us ELSE at_us + 12 * period_us() END;

-- The trace has a few samples whose maximum is 0 and whose mean is not.
CREATE MACRO peak_of(highest, highest_mean) AS CASE WHEN NOT is_bad_amount(highest) THEN greatest(highest, highest_mean) END;
