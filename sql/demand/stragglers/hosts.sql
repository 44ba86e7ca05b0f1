-- The hosts in a list such as n[01-03,07],gpu4.
CREATE MACRO hosts_between(part, bounds) AS [
    part.head || lpad(number::VARCHAR, greatest(length(bounds[1]), length(number::VARCHAR))::INTEGER, '0') || part.tail
    FOR number IN generate_series(bounds[1]::BIGINT, least(bounds[-1]::BIGINT, bounds[1]::BIGINT + 10000))
];

CREATE MACRO hosts_of(part, host) AS CASE WHEN part.ranges = '' THEN [host] ELSE flatten([
    hosts_between(part, string_split(bounds, '-')) FOR bounds IN string_split(part.ranges, ',')
]) END;

CREATE MACRO hosts_in(hosts) AS flatten([
    hosts_of(regexp_extract(host, '^([^\[]*)\[(\d{1,9}(?:[,-]\d{1,9})*)\]([^\[]*)$', ['head', 'ranges', 'tail']), host)
    FOR host IN regexp_extract_all(hosts, '(?:[^,\[]|\[[^\]]*\])+')
]);
