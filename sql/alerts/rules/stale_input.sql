SELECT finding('stale_input', 'input', getvariable('stale')) AS finding WHERE getvariable('stale') IS NOT NULL
