-- The size at which a share of today's would not be hot: whole cores and GiB, or else twentieths of today's size. A
-- machine that is large enough is never rounded up.
CREATE MACRO size_step(size, unit) AS CASE WHEN unit IN ('cores', 'GiB') AND size >= 1 THEN 1 ELSE size / 20 END;
CREATE MACRO needed_size(share, size, unit) AS least(
    greatest(1, ceil(share * size / getvariable('machines.hot') / size_step(size, unit) - 1e-9)) * size_step(size, unit),
    CASE WHEN share <= getvariable('machines.hot') THEN size END
);
