# The main job on Slurm's accounting: a dump of `sacct --parsable2`, or a folder of nightly ones.
#   tracecast run slurm --source DUMPS --set time_zone=Europe/Berlin
source:
  format: slurm
  # For dumps without a header, the list that sacct --format was given:
  # columns: JobID,User,Submit,Start,End,State,ReqCPUS
# sacct prints the cluster's local time.
time_zone: UTC
