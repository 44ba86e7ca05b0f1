-- A sum of samples, without some of them. Null if none is left.
CREATE MACRO left_over(total, weight, part, part_weight) AS
    CASE WHEN weight > coalesce(part_weight, 0) THEN total - coalesce(part, 0) END;
