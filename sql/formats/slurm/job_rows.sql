-- Picks the fields of a dump's jobs. A step's row is left out, since its job's row includes it.
-- Grain: one row per line that is no step, header, title or blank.
WITH split AS (
    SELECT ordinal, fields_of(line) AS as_written, trimmed(as_written) AS fields, is_header(line) AS is_header
    FROM records
    WHERE ordinal > getvariable('header_ordinal')
        AND CASE WHEN regexp_matches(line, '\d') THEN true ELSE trim(replace(line, getvariable('delimiter')::VARCHAR, '')) <> '' END
        -- Lines above the header are a title, unless they have its fields.
        OR ordinal < getvariable('header_ordinal') AND surplus(fields_of(line)) >= 0 AND regexp_matches(line, '\d')
)

SELECT
    ordinal,
    nullif(coalesce(field(fields, 'jobid'), field(fields, 'jobidraw')), '') AS id,
    nullif(field(fields, 'cluster'), '') AS cluster,
    coalesce(nullif(field(fields, 'user'), ''), nullif(field(fields, 'uid'), ''), nullif(field(fields, 'account'), '')) AS user_name,
    CASE
        WHEN len(getvariable('free_places')) > 1 THEN CASE WHEN surplus(fields) = 0 THEN field(fields, 'jobname') END
        ELSE array_to_string(as_written[place_of('jobname'):place_of('jobname') + surplus(fields)], getvariable('delimiter')::VARCHAR)
    END AS name,
    upper(regexp_extract(field(fields, 'state'), '^\w+')) AS state,
    field(fields, 'submit') AS submit,
    field(fields, 'eligible') AS eligible,
    field(fields, 'start') AS start,
    field(fields, 'end') AS "end",
    coalesce(field(fields, 'elapsed'), field(fields, 'elapsedraw')) AS elapsed,
    field(fields, 'suspended') AS suspended,
    field(fields, 'totalcpu') AS total_cpu,
    coalesce(
        field(fields, 'reqcpus'), nullif(tres_of(field(fields, 'reqtres'), 'cpu'), ''),
        -- A job that has not started has been given none.
        nullif(field(fields, 'ncpus'), '0'), nullif(field(fields, 'alloccpus'), '0'), tres_of(field(fields, 'alloctres'), 'cpu')
    ) AS cpus,
    coalesce(nullif(tres_of(field(fields, 'alloctres'), 'cpu'), ''), field(fields, 'alloccpus'), field(fields, 'ncpus')) AS given_cpus,
    coalesce(
        field(fields, 'reqnodes'), field(fields, 'nnodes'), nullif(tres_of(field(fields, 'reqtres'), 'node'), ''),
        field(fields, 'allocnodes'), tres_of(field(fields, 'alloctres'), 'node')
    ) AS nodes,
    coalesce(field(fields, 'nnodes'), field(fields, 'allocnodes'), tres_of(field(fields, 'alloctres'), 'node')) AS given_nodes,
    field(fields, 'timelimit') AS time_limit,
    field(fields, 'timelimitraw') AS limit_minutes,
    field(fields, 'account') AS account,
    field(fields, 'partition') AS "partition",
    field(fields, 'qos') AS qos,
    nullif(field(fields, 'nodelist'), 'None assigned') AS machine_id,
    field(fields, 'reqmem') AS req_mem,
    field(fields, 'reqgres') AS req_gres,
    field(fields, 'allocgres') AS alloc_gres,
    -- Only a job's row has these.
    concat(field(fields, 'user'), field(fields, 'uid'), field(fields, 'partition'), field(fields, 'timelimit')) <> '' AS shows_job,
    field(fields, 'reqtres') AS req_tres,
    field(fields, 'alloctres') AS alloc_tres,
    CASE
        WHEN is_header THEN 'this header differs from the first. Keep dumps with other columns in another file'
        WHEN surplus(fields) < 0 THEN format('the row has {} fields, too few for {} columns', len(fields), len(getvariable('names')))
        WHEN surplus(fields) = 0 THEN NULL
        WHEN len(getvariable('free_places')) = 0
            THEN format('the row has {} fields, too many for {} columns', len(fields), len(getvariable('names')))
        WHEN getvariable('free_places')[-1] - getvariable('free_places')[1] >= len(getvariable('free_places'))
            THEN 'a name, comment or constraint holds the separator. Put such columns last, or dump with --delimiter and set source.separator'
    END AS problem
FROM split
WHERE CASE WHEN is_header THEN names_of(fields) <> getvariable('names') ELSE true END
    AND (problem IS NOT NULL OR NOT coalesce(regexp_matches(id, '^[\d_+]+\.\w'), false))
