-- A file of usage holds all that was sampled in some time.
SELECT entry, bucket_us AS at_us FROM later_rows WHERE has_same_name
