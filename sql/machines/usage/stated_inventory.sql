-- What the files of samples say of their machines.
-- Grain: that of `file_inventory`.
FROM file_inventory
