-- What the rules share. The store has no earlier state on the first run.
CREATE VIEW IF NOT EXISTS earlier_alerts AS
SELECT NULL::VARCHAR AS rule, NULL::VARCHAR AS subject, NULL::VARCHAR AS message, NULL::TIMESTAMPTZ AS since WHERE false;
CREATE VIEW IF NOT EXISTS earlier_input_size AS SELECT NULL::BIGINT AS usual_rows WHERE false;

CREATE MACRO began(its_rule, its_subject) AS (SELECT min(since) FROM earlier_alerts WHERE rule = its_rule AND subject = its_subject);
CREATE MACRO finding(rule, subject, message, began_at := NULL) AS
    {rule: rule::VARCHAR, subject: subject::VARCHAR, message: message::VARCHAR, began_at: began_at::TIMESTAMPTZ};

CREATE MACRO figure(x) AS CASE WHEN abs(x) >= 99.95 THEN format('{:,}', round(x)::HUGEINT) ELSE printf('%.3g', x::DOUBLE) END;
CREATE MACRO percent(share) AS format('{:.0f}%', 100 * share::DOUBLE);
CREATE MACRO time_span(s) AS CASE WHEN s < 90 THEN figure(round(s)) || ' s' WHEN s < 5400 THEN figure(round(s / 60)) || ' min' ELSE figure(round(s / 3600, 1)) || ' h' END;
CREATE MACRO local_time(instant) AS strftime(timezone(getvariable('time_zone'), instant), '%a %-d %b %Y, %H:%M');
CREATE MACRO resource_name(resource) AS CASE WHEN resource IN ('cpu', 'gpu') THEN upper(resource) ELSE upper(resource[1]) || resource[2:] END;
