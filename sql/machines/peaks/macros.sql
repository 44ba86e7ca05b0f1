-- The share of its size that a machine needs: enough that its level is not hot, and that its record fits. It grows only
-- if `proof` is hot too.
CREATE MACRO needed_share(level, record, proof) AS
    least(greatest(level / getvariable('machines.hot'), record), CASE WHEN proof < getvariable('machines.hot') THEN 1 END);

-- In whole cores and GiB, or else in twentieths of today's size. A machine that is large enough is never rounded up.
CREATE MACRO size_step(size, unit) AS CASE WHEN unit IN ('cores', 'GiB') AND size >= 1 THEN 1 ELSE size / 20 END;
CREATE MACRO needed_size(share, size, unit) AS
    least(greatest(1, ceil(share * size / size_step(size, unit) - 1e-9)) * size_step(size, unit), CASE WHEN share <= 1 THEN size END);
