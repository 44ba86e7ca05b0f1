# The main job on a table with a row for each attempt of a task: CSV, Parquet or JSON Lines, or a folder of them.
#   tracecast run tasks --source TABLE
source:
  format: task-table
  # Where the columns are not named job, task, submit, start, end, cpu, memory, cpu_used and memory_used:
  # columns: { job: workload, task: pod, submit: created_at }
