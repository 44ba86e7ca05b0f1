-- Macros that read sacct's fields. Each gives null for what it cannot read.
CREATE MACRO surplus(fields) AS len(fields) - len(getvariable('names')::VARCHAR[]);

-- Trimming takes longer than all else that is done to a field, and few dumps need it.
SET VARIABLE may_be_padded = getvariable('has_quotes') OR EXISTS (
    FROM lines
    WHERE strlen(line) > length(line) OR contains(line, ' ') AND regexp_matches(line, format('(^|{0}) | ($|{0})', regexp_escape(getvariable('delimiter')::VARCHAR)))
);
CREATE MACRO trimmed(fields) AS CASE WHEN getvariable('may_be_padded') THEN [trim(field) FOR field IN fields] ELSE fields END;

-- What follows free text is counted from the end.
CREATE MACRO field(fields, name) AS fields[
    place_of(name) - CASE WHEN place_of(name) > getvariable('free_places')[1] THEN len(getvariable('names')::VARCHAR[]) + 1 ELSE 0 END
];

CREATE MACRO is_unset(text) AS coalesce(lower(text) IN ('', 'unknown', 'none', 'invalid'), true);

-- [DD-[HH:]]MM:SS[.mmm]
CREATE MACRO clock_us(text) AS CASE WHEN regexp_full_match(text, '(\d{1,5}-)?(\d{1,7}:)?\d{1,7}:\d\d(\.\d+)?') THEN round(1e6 * (
    coalesce(try_cast(regexp_extract(text, '^(\d+)-', 1) AS BIGINT), 0) * 86400
    + coalesce(try_cast(regexp_extract(text, '(\d+):\d+:', 1) AS BIGINT), 0) * 3600
    + regexp_extract(text, '(\d+):[\d.]+$', 1)::BIGINT * 60
    + regexp_extract(text, '[\d.]+$')::DOUBLE
))::BIGINT END;

-- A number with one of sacct's binary prefixes, as in 62.50G. Without one it is taken `plain` times.
CREATE MACRO amount_of(text, plain) AS CASE WHEN regexp_full_match(text, '\d{1,15}(\.\d+)?[KMGTP]?') THEN
    rtrim(text, 'KMGTP')::DOUBLE * coalesce(1024 ** nullif(strpos('KMGTP', text[-1]), 0), plain)
END;

CREATE MACRO megabytes_of(text) AS amount_of(text, 2 ** 20) / 2 ** 20;

CREATE MACRO tres_of(tres, name) AS regexp_extract(tres, '(?:^|,)' || name || '=([^,]*)', 1);

-- The total is listed beside the counts by type, unless only types are tracked. gres/gpumem is no GPU.
CREATE MACRO gpus_of(tres) AS coalesce(
    amount_of(tres_of(tres, 'gres/gpu'), 1),
    list_sum([amount_of(count, 1) FOR count IN regexp_extract_all(tres, '(?:^|,)gres/gpu:[^=,]+=([^,]*)', 1)])
);

CREATE MACRO is_job_id(id) AS regexp_full_match(
    id, '\d+(\+\d+|_\d+|_\[\d{1,7}(-\d{1,7}(:[1-9]\d{0,6})?)?(,\d{1,7}(-\d{1,7}(:[1-9]\d{0,6})?)?)*(%\d+)?\])?'
);

CREATE MACRO is_time(time_us) AS coalesce(time_us BETWEEN epoch_us(DATE '1990-01-01') AND epoch_us(DATE '2200-01-01'), false);

CREATE MACRO not_a_time(name, text) AS format(
    '{} is {}, which is not clearly a time. Dump with SLURM_TIME_FORMAT=%s, or set source.date_format', name, shown(text)
);

-- Before 20.11, as in gpu:2, gpu:v100:4 or PER_NODE:gpu:2. Some versions stored the name as the number 7696487.
CREATE MACRO gres_gpus(gres) AS CASE WHEN gres IS NOT NULL THEN coalesce(list_sum([
    coalesce(try_cast(regexp_extract(item, ':(\d+)(\(.*)?$', 1) AS DOUBLE), 1)
    FOR item IN string_split(gres, ',')
    IF regexp_matches(item, '^(PER_\w+:)?(gres[:/])?(gpu|7696487)(:|$)')
]), 0) END;

-- How many nodes a list such as n[01-08,11],gpu3 names.
CREATE MACRO nodes_in(hosts) AS list_sum([
    list_product([1] || [
        list_sum([
            coalesce(try_cast(split_part(item, '-', 2) AS BIGINT) - try_cast(split_part(item, '-', 1) AS BIGINT), 0) + 1
            FOR item IN string_split(items, ',')
        ])
        FOR items IN regexp_extract_all(host, '\[([^\]]*)\]', 1)
    ])
    FOR host IN regexp_extract_all(hosts, '(?:[^,\[]|\[[^\]]*\])+')
]);
