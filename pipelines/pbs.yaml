# The main job on the accounting of PBS or Torque: a day's file, or the folder of them.
#   tracecast run pbs --source /var/spool/pbs/server_priv/accounting --set time_zone=Europe/Berlin
source:
  format: pbs
# The server's, and where days begin.
time_zone: UTC
