-- Macros that read a record's key=value pairs. Each gives null for what is absent or cannot be read.
CREATE MACRO value_of(pairs, key) AS nullif(trim(regexp_extract(pairs, '(?:^| )' || regexp_escape(key) || '=("[^"]*"|\S*)', 1), '"'), '');
CREATE MACRO count_of(pairs, key) AS try_cast(value_of(pairs, key) AS DOUBLE);

-- 0 is for what never happened.
CREATE MACRO time_us_of(pairs, key) AS CASE WHEN count_of(pairs, key) BETWEEN 1 AND 1e10 THEN count_of(pairs, key)::BIGINT * 1000000 END;

-- Seconds, or [[DD:]HH:]MM:SS.
CREATE MACRO seconds_in(text) AS CASE WHEN regexp_full_match(text, '\d{1,10}(:\d{1,10}){0,3}(\.\d+)?') THEN
    list_sum([part::DOUBLE * [1, 60, 3600, 86400][place] FOR part, place IN list_reverse(string_split(text, ':'))])
END;

-- Prefixes are binary, and a word has 8 bytes.
CREATE MACRO gibibytes_in(text) AS CASE WHEN regexp_full_match(lower(text), '\d{1,18}(\.\d+)?[kmgtp]?[bw]?') THEN
    regexp_extract(text, '^[\d.]+')::DOUBLE / 2 ** 30 * CASE WHEN text ILIKE '%w' THEN 8 ELSE 1 END
        * 1024 ** coalesce(list_position(['k', 'm', 'g', 't', 'p'], regexp_extract(lower(text), '[kmgtp]')), 0)
END;

-- Over a list of nodes such as 2:ppn=8:gpus=1+bigmem:ppn=4, the sum of `key`, with `plain` for a node that names none.
CREATE MACRO over_nodes(nodes, key, plain) AS list_sum([
    coalesce(try_cast(split_part(item, ':', 1) AS DOUBLE), 1) * coalesce(try_cast(regexp_extract(item, '(?:^|:)' || key || '=(\d+)', 1) AS DOUBLE), plain)
    FOR item IN string_split(nodes, '+')
]);
