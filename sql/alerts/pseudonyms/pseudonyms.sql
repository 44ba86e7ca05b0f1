-- People are numbered as they first appear, and keep their number. It tells nothing of the name, as a hash would.
-- Grain: one row per kind and name.
FROM earlier_pseudonyms
UNION ALL
SELECT kind, name, format(
    '{}-{}', replace(kind, 'owner', 'user'),
    (SELECT count(*) FROM earlier_pseudonyms AS earlier WHERE earlier.kind = people.kind) + row_number() OVER (PARTITION BY kind ORDER BY first_at, md5(name))
)
FROM people
ANTI JOIN earlier_pseudonyms USING (kind, name)
ORDER BY ALL
