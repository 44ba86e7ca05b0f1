# Forecasts every machine's CPU, memory and disk, lists those likely to run hot or sit idle, and says what size each needs.
#   tracecast run machines --source TABLE
# The table has machine_id, ts and cpu, and may have memory and disk.
# For sizes in cores and GiB add --set machines.inventory=FILE, a table of machine_id, cores and memory_gib.
# For other inputs add --set source.format=alibaba-2018-usage or --set source.format=dux.
source:
  format: machine-table
machines:
  bucket_s: 300
  horizons_s: [300, 3600, 21600, 86400]
