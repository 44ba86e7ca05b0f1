-- Grain: one row per kind and name, the longest names first.
FROM pseudonyms ORDER BY length(name) DESC, kind, name
