-- Macros that read the times and numbers of a user's table. `typeof` is settled when a query is planned,
-- so a typed column never passes through text. A macro's argument is copied to each of its uses, and planning takes as
-- long as the copies are many, so each macro uses its argument sparingly.
-- Of a user's table it is found later, by read_decimal.sql.
SET VARIABLE decimal_mark = NULL;

CREATE MACRO is_text(field) AS typeof(field) = 'VARCHAR';
CREATE MACRO text_of(field) AS coalesce(trim(field::VARCHAR, E' \t'), '');
CREATE MACRO is_blank(field) AS CASE WHEN is_text(field) THEN text_of(field) = '' ELSE field IS NULL END;

-- A field as a message shows it. Messages reach run records and cron's mail, and a field that slipped out of its column
-- may hold a token, so only what looks like a number or a time is quoted.
CREATE MACRO shown(text) AS CASE WHEN regexp_full_match(text, '[-+\d\s.,:/%TZ]{0,32}') THEN '"' || text || '"' ELSE 'text' END;

CREATE MACRO swap_marks(text) AS translate(text, ',.', '.,');
CREATE MACRO is_grouped(text) AS regexp_full_match(text, '[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?');
CREATE MACRO shows_grouping(text) AS is_grouped(text) AND regexp_matches(text, ',\d{3}[,.]');
CREATE MACRO shows_decimal_point(text) AS shows_grouping(text) OR (
    regexp_full_match(text, '[+-]?\d*\.\d+([eE][+-]?\d+)?') AND NOT regexp_full_match(text, '[+-]?[1-9]\d{0,2}\.\d{3}')
);

-- The number in a text that the pattern matches whole, whose commas group digits.
CREATE MACRO grouped_number(text, pattern) AS try_cast(replace(regexp_extract(text, '^\s*[+-]?[1-9]\d{0,2}(,\d{3})+' || pattern || '\s*$'), ',', '') AS DOUBLE);

-- Null if the field is not clearly a number. Where the file shows no decimal mark or both, a grouped number has to show its own.
CREATE MACRO number_of(field) AS CASE
    WHEN NOT is_text(field) THEN try_cast(field AS DOUBLE)
    WHEN getvariable('decimal_mark')::VARCHAR = ',' THEN coalesce(
        try_cast(swap_marks(field::VARCHAR) AS DOUBLE), grouped_number(swap_marks(field::VARCHAR), '(\.\d*)?')
    )
    WHEN getvariable('decimal_mark')::VARCHAR = '.' THEN coalesce(try_cast(field AS DOUBLE), grouped_number(field::VARCHAR, '(\.\d*)?'))
    ELSE coalesce(
        try_cast(field AS DOUBLE),
        grouped_number(field::VARCHAR, '(,\d{3}|\.\d*)'),
        grouped_number(swap_marks(field::VARCHAR), '(,\d{3}|\.\d*)')
    )
END;

-- 12.5 for 12.5%. No percentage has thousands to group.
CREATE MACRO percent_of(field) AS CASE
    WHEN is_text(field) AND ends_with(rtrim(field::VARCHAR), '%') THEN try_cast(replace(rtrim(field::VARCHAR, ' %'), ',', '.') AS DOUBLE)
END;

CREATE MACRO finite(number) AS CASE WHEN isfinite(number) THEN number END;

CREATE MACRO number_problem(name, ordinal, field, number, most) AS CASE
    WHEN isfinite(number) AND abs(number) > most::DOUBLE
        THEN format('{} in data row {} is {}, past the limit of {}', name, ordinal, text_of(field), most)
    WHEN number IS NOT NULL OR field IS NULL THEN NULL
    WHEN lower(text_of(field)) NOT IN ('', '-', 'na', 'n/a', '#n/a', 'null', 'none', '<none>', '<unknown>', 'undefined', '\n') THEN format(
        '{} in data row {} is {}, which is not clearly a number. {}', name, ordinal, shown(text_of(field)),
        CASE
            WHEN getvariable('source.decimal')::VARCHAR = ',' THEN 'Write it as 1234,5, or set source.decimal to "." for decimal points'
            ELSE 'Write it as 1234.5, or set source.decimal to "," for decimal commas and "." for decimal points'
        END
    )
END;

CREATE MACRO by_date_format(field) AS try_strptime(text_of(field), coalesce(getvariable('source.date_format')::VARCHAR, '%Y'));

-- When the table's own clock reads 0, if the setting says.
CREATE MACRO stated_origin_us() AS epoch_us(CASE
    WHEN regexp_matches(getvariable('source.origin')::VARCHAR, 'T.*[Z+-]') THEN getvariable('source.origin')::TIMESTAMPTZ
    ELSE timezone(getvariable('time_zone'), getvariable('source.origin')::TIMESTAMP)
END);

-- The microseconds in one unit of a numeric time, where the settings say.
SET VARIABLE tick_us = CASE getvariable('source.time_unit')::VARCHAR
    WHEN 's' THEN 1e6 WHEN 'ms' THEN 1e3 WHEN 'us' THEN 1 WHEN 'ns' THEN 1e-3
    ELSE CASE WHEN getvariable('source.origin') IS NOT NULL THEN 1e6 END
END;
SET VARIABLE zero_us = coalesce(stated_origin_us(), 0);

-- A number as a time. Without a setting it has to count from 1970 to between 2001 and 2096, which shows its unit.
CREATE MACRO epoch_instant(number) AS try(make_timestamptz(getvariable('zero_us') + (number * coalesce(
    getvariable('tick_us')::DOUBLE,
    CASE
        WHEN number BETWEEN 1e9 AND 4e9 THEN 1e6
        WHEN number BETWEEN 1e12 AND 4e12 THEN 1e3
        WHEN number BETWEEN 1e15 AND 4e15 THEN 1
        WHEN number BETWEEN 1e18 AND 4e18 THEN 1e-3
    END
))::BIGINT));

CREATE MACRO time_number(field) AS CASE
    WHEN is_text(field) AND getvariable('decimal_mark')::VARCHAR = ',' THEN try_cast(swap_marks(field::VARCHAR) AS DOUBLE)
    ELSE try_cast(field AS DOUBLE)
END;

CREATE MACRO is_wall_type(field) AS typeof(field) IN ('DATE', 'TIMESTAMP', 'TIMESTAMP_S', 'TIMESTAMP_MS', 'TIMESTAMP_NS');
CREATE MACRO is_instant_type(field) AS typeof(field) LIKE 'TIMESTAMP%' AND NOT is_wall_type(field);

-- Null unless the field fixes an instant without the help of a time zone.
CREATE MACRO instant_of(field) AS CASE
    WHEN is_instant_type(field) THEN try_cast(field AS TIMESTAMPTZ)
    WHEN is_wall_type(field) THEN NULL
    WHEN contains(getvariable('source.date_format')::VARCHAR, '%z') THEN by_date_format(field)::TIMESTAMPTZ
    WHEN getvariable('source.date_format') IS NOT NULL THEN NULL
    WHEN is_text(field) AND regexp_matches(text_of(field), '^\d{4}.*:\d\d(\.\d+)? ?(Z|UTC|GMT|[+-]\d\d(:?\d\d)?)$')
        THEN try_cast(regexp_replace(regexp_replace(text_of(field), ' ?(Z|UTC|GMT)$', '+00'), ' ([+-])', '\1') AS TIMESTAMPTZ)
    -- Only abbreviations that one zone has.
    WHEN is_text(field) AND regexp_matches(field::VARCHAR, '^\s*\d{4}.*\d ([EMP][SD]T|[CE]ES?T|JST)\s*$') THEN timezone('UTC',
        try_cast(regexp_extract(field::VARCHAR, '(.*\d) ', 1) AS TIMESTAMP) - to_hours(MAP {
            'EST': -5, 'EDT': -4, 'MST': -7, 'MDT': -6, 'PST': -8, 'PDT': -7, 'CET': 1, 'CEST': 2, 'EET': 2, 'EEST': 3, 'JST': 9
        }[regexp_extract(field::VARCHAR, '([A-Z]+)\s*$', 1)])
    )
    ELSE epoch_instant(time_number(field))
END;

-- What the clock showed, for a field that has no `instant_of`.
CREATE MACRO wall_time_of(field) AS CASE
    WHEN is_wall_type(field) THEN try_cast(field AS TIMESTAMP)
    WHEN is_instant_type(field) THEN NULL
    WHEN getvariable('source.date_format') IS NOT NULL THEN by_date_format(field)::TIMESTAMP
    WHEN regexp_full_match(text_of(field), '\d{4}-\d\d') THEN try_cast(text_of(field) || '-01' AS TIMESTAMP)
    -- The cast would pass over a word after the time, such as PM or PST.
    WHEN regexp_full_match(text_of(field), '\d{4}[-/]\d\d?[-/]\d\d?((T| +)\d\d?(:\d\d?(:\d\d?(\.\d+)?)?)?)?') THEN try_cast(text_of(field) AS TIMESTAMP)
    WHEN regexp_matches(text_of(field), '^\d\d?\.\d\d?\.\d{4}')
        THEN try_strptime(text_of(field), ['%d.%m.%Y', '%d.%m.%Y %H:%M', '%d.%m.%Y %H:%M:%S'])
END;

-- Microseconds since 1970. A time without an offset is in the pipeline's time zone.
CREATE MACRO sampled_us(field) AS epoch_us(coalesce(instant_of(field), CASE
    -- The same result as below, without a calendar look-up for each row.
    WHEN getvariable('time_zone') = 'UTC' THEN try(make_timestamptz(epoch_us(wall_time_of(field))))
    ELSE timezone(getvariable('time_zone'), wall_time_of(field))
END));

CREATE MACRO lacks_offset(field) AS CASE
    WHEN is_instant_type(field) THEN false
    WHEN getvariable('source.date_format') IS NOT NULL THEN NOT contains(getvariable('source.date_format')::VARCHAR, '%z')
    ELSE is_wall_type(field) OR NOT regexp_matches(field::VARCHAR, '^\s*[\d.,e+]+\s*$|:\d\d(\.\d+)? ?([A-Z]+|[+-]\d\d(:?\d\d)?)\s*$')
END;

-- The same, in a zone whose clocks may change.
CREATE MACRO is_local_time(field) AS CASE WHEN getvariable('time_zone') = 'UTC' THEN false ELSE lacks_offset(field) END;

CREATE MACRO time_problem(name, ordinal, field, instant) AS CASE
    WHEN instant IS NULL OR instant NOT BETWEEN TIMESTAMPTZ '1800-01-01 00:00:00+00' AND TIMESTAMPTZ '2301-01-01 00:00:00+00' THEN format(
        '{} in data row {} is {}, which is not clearly a time. Write it as 2026-03-04 15:00, or set {}',
        name, ordinal, shown(text_of(field)),
        CASE
            WHEN time_number(field) IS NULL THEN 'source.date_format, such as "%d/%m/%Y %H:%M"'
            ELSE 'source.time_unit and source.origin, or source.date_format, such as "%Y%m%d"'
        END
    )
END;
