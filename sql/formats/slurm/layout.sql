-- Finds which columns a dump of `sacct --parsable2` has: those of its header, or else those of `source.columns`.
CREATE MACRO fields_of(line) AS string_split(line, getvariable('source.separator')::VARCHAR);

-- `--format` may give a width, as in JobName%30.
CREATE MACRO names_of(fields) AS [lower(trim(split_part(field, '%', 1))) FOR field IN fields];

-- Every job's row has digits, in its submit time.
CREATE MACRO is_header(line) AS CASE WHEN regexp_matches(line, '\d') THEN false ELSE len(list_intersect(
    names_of(fields_of(line)),
    ['jobid', 'jobidraw', 'jobname', 'user', 'state', 'submit', 'start', 'end', 'elapsed', 'reqcpus', 'ncpus', 'alloccpus', 'reqtres', 'alloctres']
)) >= 2 END;

SET VARIABLE header_ordinal = (SELECT coalesce(min(ordinal), 0) FROM lines WHERE is_header(line));

SET VARIABLE names = coalesce(
    (SELECT names_of(fields_of(line)) FROM lines WHERE ordinal = getvariable('header_ordinal')),
    (
        -- `--parsable` ends every line with a separator, which makes one more field.
        SELECT names_of(getvariable('source.columns')::VARCHAR[]) || CASE WHEN bool_and(has_spare) THEN [''] ELSE [] END
        FROM (
            SELECT fields_of(line)[-1] = '' AND len(fields_of(line)) > len(getvariable('source.columns')::VARCHAR[]) AS has_spare
            FROM lines
            WHERE trim(line) <> ''
        )
        HAVING getvariable('source.columns') IS NOT NULL
    )
);

CREATE MACRO place_of(name) AS list_position(getvariable('names')::VARCHAR[], name);
CREATE MACRO has_any(names) AS list_has_any(getvariable('names')::VARCHAR[], names);

-- Nothing is quoted, so a separator in free text adds a field. It is put down to the first or last such column.
SET VARIABLE free_places = list_sort([
    place_of(name)
    FOR name IN ['jobname', 'constraints', 'comment', 'admincomment', 'systemcomment', 'extra', 'submitline', 'workdir']
    IF place_of(name) IS NOT NULL
]);
