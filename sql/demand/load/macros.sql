-- What the queries of load share.
SET VARIABLE scope = (SELECT load_scope FROM load_scope);
CREATE MACRO input_end_us() AS getvariable('scope').input_end_us;
CREATE MACRO slot_of(at_us) AS at_us - (at_us % getvariable('scope').slot_us + getvariable('scope').slot_us) % getvariable('scope').slot_us;

-- Amounts are summed as whole billionths. Such sums are the same in any order, and come back to exactly 0.
CREATE MACRO billionths(amount) AS round(amount * 1e9)::HUGEINT;
CREATE MACRO mean_of(billionths_us, width_us) AS (billionths_us // width_us + billionths_us % width_us / width_us) / 1e9;
