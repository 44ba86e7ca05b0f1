-- The store has none on the first run.
CREATE VIEW IF NOT EXISTS earlier_pseudonyms AS SELECT NULL::VARCHAR AS kind, NULL::VARCHAR AS name, NULL::VARCHAR AS pseudonym WHERE false;
