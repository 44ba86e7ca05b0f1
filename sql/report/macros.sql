-- Charts know only UTC and the reader's own zone, so they are given the pipeline's wall clock as if it were UTC.
CREATE MACRO wall(instant) AS timezone(getvariable('time_zone'), instant);
CREATE MACRO wall_ms(instant) AS epoch_ms(wall(instant))::DOUBLE;
CREATE MACRO minute_text(instant) AS strftime(wall(instant), '%a %-d %b %Y, %H:%M');

-- A log may give a name of any length.
CREATE MACRO short(text) AS CASE WHEN length(text::VARCHAR) > 100 THEN left(text::VARCHAR, 99) || '…' ELSE text::VARCHAR END;
