-- The pending tasks of an array, as in 123_[1,4-10:2%5], where the last number limits how many attempt at once.
CREATE MACRO ranges_of(id) AS [
    [try_cast(bound AS BIGINT) FOR bound IN regexp_split_to_array(item, '[-:]')]
    FOR item IN string_split(regexp_extract(id, '\[([^%\]]*)', 1), ',')
];
