SELECT NULL::VARCHAR AS name, NULL::TIMESTAMPTZ AS starts_at, NULL::TIMESTAMPTZ AS ends_at, NULL::VARCHAR AS unique_id, NULL::DOUBLE AS factor, false AS is_holiday
WHERE false
