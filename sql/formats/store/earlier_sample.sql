-- Stands in before a source has a sample.
SELECT NULL::BIGINT AS at_us, NULL::UBIGINT AS id_hash, NULL::DOUBLE AS value, NULL::UBIGINT AS owner_hash, NULL::BIGINT AS known_us WHERE false
