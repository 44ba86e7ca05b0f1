# The main job on a log in the Standard Workload Format. Its header gives the time zone.
#   tracecast run swf --source LOG.swf.gz
source:
  format: swf
  # The format does not group jobs. Those of one day that agree in these are compared with each other.
  peers: [user, executable]
