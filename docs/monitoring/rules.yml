# Alerting rules for the metrics of tracecast. Name this file under rule_files in prometheus.yml.
groups:
  - name: tracecast
    rules:
      - alert: TracecastAlert
        expr: tracecast_alert_start_timestamp_seconds
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }}: {{ $labels.rule }} ({{ $labels.subject }})"
          description: The table alerts and the report have the message.

      - alert: TracecastRunFailed
        expr: tracecast_run_success == 0
        labels: {severity: warning}
        annotations:
          summary: "The last run of {{ $labels.pipeline }} failed"
          description: runs/latest.json in its output folder has the error.

      - alert: TracecastNotRunning
        expr: time() - tracecast_run_start_timestamp_seconds > 36 * 3600
        labels: {severity: warning}
        annotations:
          summary: "{{ $labels.pipeline }} has not finished a run for {{ $value | humanizeDuration }}"
          description: Check its crontab line, and whether a run hangs or is killed.

      - alert: TracecastInputStale
        expr: time() - tracecast_input_end_timestamp_seconds > 72 * 3600
        labels: {severity: warning}
        annotations:
          summary: "The input of {{ $labels.pipeline }} ended {{ $value | humanizeDuration }} ago"
          description: Check the job that delivers it.

      - alert: TracecastWebhookFailing
        expr: tracecast_undelivered_alerts > 0
        labels: {severity: warning}
        annotations:
          summary: "The webhook of {{ $labels.pipeline }} has not taken its alerts"
          description: The warnings in runs/latest.json say why.
