-- An aggregate over amounts times microseconds. Sums of integers are the same in any order.
CREATE MACRO hours(amount_us) AS sum(round(amount_us)::HUGEINT) / 3600e6;

-- 1 or 0, and null where the log does not say how the attempt ended.
CREATE MACRO ended_as(state, states) AS CASE WHEN state <> 'ended' THEN list_contains(states, state)::INTEGER END;
