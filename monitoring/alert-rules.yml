# These need recording-rules.yml. The thresholds are starting points: set them from your own latency budget.
groups:
  - name: barrierscope-alerts
    rules:
      - alert: GcPausesTakeMuchTime
        expr: instance:barrierscope_gc_paused:ratio_rate5m > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "{{ $labels.instance }} spends {{ $value | humanizePercentage }} of its time in GC pauses"

      - alert: GcPausesAreLong
        expr: instance:barrierscope_gc_pause_seconds:p99_5m > 0.5
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The 99th percentile of GC pauses on {{ $labels.instance }} is over 500 ms"

      # An idle JVM's small CPU time may well be mostly the collector's, hence the second condition.
      - alert: GcTakesMuchCpu
        expr: instance:barrierscope_gc_cpu:ratio_rate5m > 0.3 and rate(barrierscope_gc_cpu_seconds_total[5m]) > 0.1
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "The collector takes {{ $value | humanizePercentage }} of the CPU time of {{ $labels.instance }}"

      - alert: AllocationStalls
        expr: increase(barrierscope_allocation_stalls_total[5m]) > 0
        for: 10m
        labels:
          severity: warning
        annotations:
          summary: "Threads of {{ $labels.instance }} keep waiting for the collector to free memory"

      - alert: BarrierscopeLimitPassed
        expr: barrierscope_limit_passed == 1
        labels:
          severity: info
        annotations:
          summary: "{{ $labels.instance }} has passed the agent's limit on {{ $labels.limit }}; see the notes in its profile"
