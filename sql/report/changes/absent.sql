-- Stands in for the tables that a pipeline lacks, and for the store on a first run.
CREATE VIEW IF NOT EXISTS earlier_headlines AS SELECT '' AS kind, '' AS subject, '' AS status, 0::DOUBLE AS value, true AS is_current WHERE false;
CREATE VIEW IF NOT EXISTS input_size AS SELECT NULL::TIMESTAMPTZ AS input_end WHERE false;
CREATE VIEW IF NOT EXISTS outlook AS SELECT '' AS resource, '' AS group_by, '' AS status, 0::DOUBLE AS utilisation, 0::DOUBLE AS held_mean WHERE false;
CREATE VIEW IF NOT EXISTS alerts AS SELECT '' AS rule, '' AS subject WHERE false;
CREATE VIEW IF NOT EXISTS machine_watchlist AS SELECT '' AS status WHERE false;
