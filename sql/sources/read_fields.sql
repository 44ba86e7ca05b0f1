-- Macros that read the times and numbers of a user's table. `typeof` is settled when a query is planned,
-- so a typed column never passes through text.
CREATE MACRO is_text(field) AS typeof(field) = 'VARCHAR';
CREATE MACRO text_of(field) AS coalesce(trim(field::VARCHAR), '');
CREATE MACRO is_blank(field) AS CASE WHEN is_text(field) THEN text_of(field) = '' ELSE field IS NULL END;

CREATE MACRO swap_marks(text) AS translate(text, ',.', '.,');
CREATE MACRO is_grouped(text) AS regexp_full_match(text, '[+-]?[1-9]\d{0,2}(,\d{3})+(\.\d*)?');
CREATE MACRO shows_grouping(text) AS is_grouped(text) AND regexp_matches(text, ',\d{3}[,.]');
CREATE MACRO shows_decimal_point(text) AS shows_grouping(text) OR (
    regexp_full_match(text, '[+-]?\d*\.\d+([eE][+-]?\d+)?') AND NOT regexp_full_match(text, '[+-]?[1-9]\d{0,2}\.\d{3}')
);
CREATE MACRO point_number(text) AS
    try_cast(CASE WHEN contains(text, ',') AND is_grouped(text) THEN replace(text, ',', '') ELSE text END AS DOUBLE);

-- Null if the field is not clearly a number.
CREATE MACRO number_of(field) AS CASE
    WHEN NOT is_text(field) THEN try_cast(field AS DOUBLE)
    WHEN getvariable('decimal_mark') = ',' THEN point_number(swap_marks(text_of(field)))
    WHEN getvariable('decimal_mark') = '.' THEN point_number(text_of(field))
    ELSE coalesce(try_cast(field AS DOUBLE), CASE
        WHEN shows_grouping(text_of(field)) THEN point_number(text_of(field))
        WHEN shows_grouping(swap_marks(text_of(field))) THEN point_number(swap_marks(text_of(field)))
    END)
END;

CREATE MACRO number_problem(name, ordinal, field, number, most) AS CASE
    WHEN isfinite(number) AND abs(number) > most::DOUBLE
        THEN format('{} in data row {} is {}, past the limit of {}', name, ordinal, text_of(field), most)
    WHEN number IS NOT NULL OR field IS NULL THEN NULL
    WHEN lower(text_of(field)) NOT IN ('', 'na', 'n/a', '#n/a', 'null', 'none') THEN format(
        '{} in data row {} is "{}", which is not clearly a number. {}', name, ordinal, text_of(field),
        CASE
            WHEN getvariable('source.decimal') = ',' THEN 'Write it as 1234,5, or set source.decimal to "." for decimal points'
            ELSE 'Write it as 1234.5, or set source.decimal to "," for decimal commas and "." for decimal points'
        END
    )
END;

CREATE MACRO by_date_format(field) AS try_strptime(text_of(field), coalesce(getvariable('source.date_format')::VARCHAR, '%Y'));

-- Seconds or milliseconds since 1970, from the year 2001 on.
CREATE MACRO epoch_instant(number) AS CASE
    WHEN number >= 1e9 AND number < 4e9 THEN make_timestamptz((number * 1e6)::BIGINT)
    WHEN number >= 1e12 AND number < 4e12 THEN make_timestamptz((number * 1e3)::BIGINT)
END;

CREATE MACRO is_wall_type(field) AS typeof(field) IN ('DATE', 'TIMESTAMP', 'TIMESTAMP_S', 'TIMESTAMP_MS', 'TIMESTAMP_NS');
CREATE MACRO is_instant_type(field) AS typeof(field) LIKE 'TIMESTAMP%' AND NOT is_wall_type(field);

-- Null unless the field fixes an instant without the help of a time zone.
CREATE MACRO instant_of(field) AS CASE
    WHEN is_instant_type(field) THEN try_cast(field AS TIMESTAMPTZ)
    WHEN is_wall_type(field) THEN NULL
    WHEN contains(getvariable('source.date_format')::VARCHAR, '%z') THEN by_date_format(field)::TIMESTAMPTZ
    WHEN getvariable('source.date_format') IS NOT NULL THEN NULL
    WHEN is_text(field) AND regexp_matches(text_of(field), '^\d{4}.*:\d\d(\.\d+)? ?(Z|UTC|[+-]\d\d(:?\d\d)?)$')
        THEN try_cast(text_of(field) AS TIMESTAMPTZ)
    ELSE epoch_instant(try_cast(field AS DOUBLE))
END;

-- What the clock showed, for a field that has no `instant_of`.
CREATE MACRO wall_time_of(field) AS CASE
    WHEN is_wall_type(field) THEN try_cast(field AS TIMESTAMP)
    WHEN is_instant_type(field) THEN NULL
    WHEN getvariable('source.date_format') IS NOT NULL THEN by_date_format(field)::TIMESTAMP
    WHEN regexp_full_match(text_of(field), '\d{4}-\d\d') THEN try_cast(text_of(field) || '-01' AS TIMESTAMP)
    WHEN regexp_matches(text_of(field), '^\d{4}[-/]') THEN try_cast(text_of(field) AS TIMESTAMP)
    WHEN regexp_matches(text_of(field), '^\d\d?\.\d\d?\.\d{4}')
        THEN try_strptime(text_of(field), ['%d.%m.%Y', '%d.%m.%Y %H:%M', '%d.%m.%Y %H:%M:%S'])
END;

CREATE MACRO time_problem(name, ordinal, field, instant) AS CASE
    WHEN instant IS NULL OR instant NOT BETWEEN TIMESTAMPTZ '1800-01-01 00:00Z' AND TIMESTAMPTZ '2301-01-01 00:00Z' THEN format(
        '{} in data row {} is "{}", which is not clearly a time. Write it as 2026-03-04 15:00, or set source.date_format, such as "%d/%m/%Y %H:%M"',
        name, ordinal, text_of(field)
    )
END;
