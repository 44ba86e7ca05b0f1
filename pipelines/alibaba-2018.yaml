# The main job on Alibaba's 2018 trace: batch_task and batch_instance, unpacked or as shipped.
#   tracecast run alibaba-2018 --source TRACE_FOLDER
source:
  format: alibaba-2018
# Eight days show no weekly cycle, and leave two days to test and two to forecast.
forecast:
  weekly: false
  horizon: 48
backtest:
  buckets: 48
capacity:
  rule_days: 2
