CREATE MACRO batch_rows() AS getvariable('limits.batch_rows')::BIGINT;

-- A night reruns the newest batch whole, so a slow input gets smaller ones: four days' rows, or 250,000 if that is more.
CREATE MACRO paced_rows(rows, span_us) AS least(batch_rows(), greatest(2.5e5, rows * 4 * 86400e6 / span_us));

-- The longest period that holds no more than that at the input's mean pace. It is a power of two seconds,
-- so that it seldom changes as the input grows, and stops at two thousand years, so that its microseconds fit.
CREATE MACRO batch_period_us(rows, span_us) AS
    (2 ** least(floor(log2(greatest(span_us / 1e6 * paced_rows(rows, span_us) / rows, 1))), 36))::BIGINT * 1000000;

CREATE MACRO period_name(at_us, period_us) AS
    strftime(make_timestamp(at_us - (at_us % period_us + period_us) % period_us), '%Y-%m-%d %H:%M:%S');

-- An aggregate that tells one set of rows from another, in whatever order they come.
CREATE MACRO fingerprint(item) AS coalesce(bit_xor(md5_number(item::VARCHAR)), 0)::VARCHAR;
