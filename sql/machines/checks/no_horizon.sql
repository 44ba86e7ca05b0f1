-- Refuses usage that is too short or too thin for every horizon.
SELECT format('No horizon can be forecast. At {} s, {}. Add more input, or change machines.horizons_s or machines.bucket_s.', min(horizon_s), arg_min(reason, horizon_s)) AS message
FROM fleet_horizons
HAVING bool_and(reason IS NOT NULL)
