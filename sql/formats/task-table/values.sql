-- Macros that read a task table's amounts, which may be spelled as Kubernetes does: 500m, 2Gi.
CREATE MACRO quantity_suffix(field) AS CASE WHEN is_text(field) THEN regexp_extract(text_of(field), '^\d+(?:\.\d+)? ?([a-zA-Z]+)$', 1) ELSE '' END;
CREATE MACRO quantity_number(field) AS try_cast(regexp_extract(text_of(field), '^[\d.]+') AS DOUBLE);

CREATE MACRO per_whole(unit) AS CASE WHEN starts_with(unit::VARCHAR, 'milli') THEN 1000 WHEN unit::VARCHAR = 'percent' THEN 100 ELSE 1 END;

CREATE MACRO cores_of(field) AS coalesce(
    number_of(field) / per_whole(getvariable('source.cpu_unit')), quantity_number(field) * MAP {'m': 1e-3, 'u': 1e-6, 'n': 1e-9}[quantity_suffix(field)]
);

CREATE MACRO gibibytes_per(unit) AS MAP {
    'B': 1, 'k': 1e3, 'M': 1e6, 'G': 1e9, 'T': 1e12, 'Ki': 2 ** 10, 'Mi': 2 ** 20, 'Gi': 2 ** 30, 'Ti': 2 ** 40,
    -- Spark's units are binary. Its m is Kubernetes' thousandth of a byte, so only a table in bytes may have one.
    'g': 2 ** 30, 't': 2 ** 40, 'm': CASE WHEN getvariable('source.memory_unit') = 'B' THEN 1e-3 END
}[regexp_replace(unit, '(.)B$', '\1')] / 2 ** 30;

-- A size with a unit becomes GiB. A plain number stays as it is, unless `source.memory_unit` says what it counts.
CREATE MACRO size_of(field) AS coalesce(
    number_of(field) * coalesce(gibibytes_per(getvariable('source.memory_unit')::VARCHAR), 1),
    quantity_number(field) * gibibytes_per(quantity_suffix(field))
);

-- A plain number, [D-][HH:]MM:SS, pandas' 1 days 02:00:00, or Go's 1h30m.
CREATE MACRO seconds_of(field, plain) AS CASE WHEN typeof(field) = 'INTERVAL' THEN epoch(try_cast(field AS INTERVAL)) ELSE coalesce(
    number_of(field) * plain,
    CASE WHEN regexp_full_match(text_of(field), '(\d{1,5}(-| days?,? ))?(\d{1,7}:)?\d{1,7}:\d\d(\.\d+)?') THEN list_sum([
        part::DOUBLE * [1, 60, 3600, 86400][place] FOR part, place IN list_reverse(regexp_extract_all(text_of(field), '[\d.]+'))
    ]) END,
    CASE WHEN regexp_full_match(text_of(field), '(\d{1,9}(\.\d+)? ?(d|h|min|ms|m|s) ?)+') THEN list_sum([
        regexp_extract(part, '[\d.]+')::DOUBLE * MAP {'d': 86400, 'h': 3600, 'min': 60, 'm': 60, 's': 1, 'ms': 0.001}[regexp_extract(part, '[a-z]+')]
        FOR part IN regexp_extract_all(text_of(field), '[\d.]+ ?[a-z]+')
    ]) END
) END;

CREATE MACRO has(name) AS list_contains(getvariable('present'), name);

SET VARIABLE duration_s = MAP {'ms': 0.001, 's': 1, 'min': 60, 'h': 3600}[coalesce(getvariable('source.duration_unit')::VARCHAR, 's')]::DOUBLE;

SET VARIABLE has_sizes = EXISTS (FROM raw WHERE quantity_suffix(memory) <> '' OR quantity_suffix(memory_used) <> '' OR quantity_suffix(memory_peak) <> '');

CREATE MACRO amount_problem(name, ordinal, field, amount) AS CASE
    WHEN amount < 0 THEN format('{} in data row {} is {}, which is negative', name, ordinal, text_of(field))
    ELSE number_problem(name, ordinal, field, amount, '1e15')
END;

CREATE MACRO size_problem(name, ordinal, field, size) AS CASE
    WHEN getvariable('has_sizes') AND getvariable('source.memory_unit') IS NULL AND number_of(field) > 0 THEN format(
        '{} in data row {} is {}, without a unit where other rows have one. Set source.memory_unit, to B for Kubernetes',
        name, ordinal, text_of(field)
    )
    ELSE amount_problem(name, ordinal, field, size)
END;

-- pandas writes a column of integers as 12.0 once it has a gap.
CREATE MACRO id_of(field) AS CASE
    WHEN text_of(field) NOT IN ('', 'NULL', 'null', '<none>', '\N') THEN regexp_replace(text_of(field), '^(\d+)\.0$', '\1')
END;

-- What exports write for a start or an end that has not happened. 0 is a time only if the task was submitted at 0.
CREATE MACRO is_zero(field) AS text_of(field) IN ('0', '0.0') OR text_of(field) LIKE '1970-01-01_00:00:00%';

CREATE MACRO is_unset(field, submit) AS
    lower(text_of(field)) IN ('', 'na', 'n/a', '#n/a', 'nan', 'nat', 'null', 'none', '<none>', '\n', 'unknown', '-', '-1')
    OR text_of(field) LIKE '0001-01-01%'
    OR is_zero(field) AND NOT is_zero(submit);

CREATE MACRO event_us(field, submit) AS CASE WHEN NOT is_unset(field, submit) THEN sampled_us(field) END;

CREATE MACRO event_problem(name, ordinal, field, submit, time_us) AS
    CASE WHEN NOT is_unset(field, submit) THEN time_problem(name, ordinal, field, make_timestamptz(time_us)) END;
