-- Finds which columns a dump of `sacct --parsable2` has: those of its header, or else those of `source.columns`.

-- `--format` may give a width, as in JobName%30.
CREATE MACRO names_of(fields) AS [lower(regexp_replace(split_part(field, '%', 1), '[\s_]', '', 'g')) FOR field IN fields];

-- Every job's row has digits, in its submit time.
CREATE MACRO is_header_by(line, mark) AS CASE WHEN regexp_matches(line, '\d') THEN false ELSE len(list_intersect(
    names_of(string_split(replace(line, '"', ''), mark)),
    ['jobid', 'jobidraw', 'jobname', 'user', 'state', 'submit', 'start', 'end', 'elapsed', 'reqcpus', 'ncpus', 'alloccpus', 'reqtres', 'alloctres']
)) >= 2 END;

-- A header shows what separates the fields.
SET VARIABLE delimiter = coalesce(
    (
        SELECT arg_min(mark, (ordinal, place))
        FROM (FROM lines WHERE NOT regexp_matches(line, '\d')), unnest([getvariable('source.separator'), '|', chr(9), ';', ',']) WITH ORDINALITY AS marks (mark, place)
        WHERE is_header_by(line, mark)
    ),
    getvariable('source.separator')
)::VARCHAR;

CREATE MACRO is_header(line) AS is_header_by(line, getvariable('delimiter')::VARCHAR);

SET VARIABLE header_ordinal = (SELECT coalesce(min(ordinal), 0) FROM lines WHERE is_header(line));

-- sacct quotes nothing, but a spreadsheet that saves its output does.
SET VARIABLE has_quotes = getvariable('delimiter') IN (chr(9), ';', ',')
    OR EXISTS (FROM lines WHERE ordinal = getvariable('header_ordinal') AND contains(line, '"'));

CREATE MACRO fields_of(line) AS CASE
    WHEN getvariable('has_quotes') AND contains(line, '"') THEN [
        CASE WHEN regexp_full_match(field, '(?s)".*"') THEN replace(field[2:-2], '""', '"') ELSE field END
        FOR field IN regexp_extract_all(
            line || getvariable('delimiter')::VARCHAR, '(?s)("(?:[^"]|"")*"|.*?)' || regexp_escape(getvariable('delimiter')::VARCHAR), 1
        )
    ]
    ELSE string_split(line, getvariable('delimiter')::VARCHAR)
END;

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
