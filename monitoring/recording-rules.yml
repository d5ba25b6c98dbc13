# Each rule keeps the labels of the JVM: job, instance, collector and any given with label=.
groups:
  - name: barrierscope-recording
    rules:
      # The share of wall time for which the application stood still.
      - record: instance:barrierscope_gc_paused:ratio_rate5m
        expr: rate(barrierscope_gc_paused_seconds_total[5m])

      # The collector threads' share of the process's CPU time. Barriers run on application threads and are not in it.
      - record: instance:barrierscope_gc_cpu:ratio_rate5m
        expr: rate(barrierscope_gc_cpu_seconds_total[5m]) / (rate(barrierscope_process_cpu_seconds_total[5m]) > 0)

      - record: instance:barrierscope_gc_pause_seconds:p99_5m
        expr: histogram_quantile(0.99, sum without (name) (rate(barrierscope_gc_pause_seconds_bucket[5m])))

      - record: instance:barrierscope_jvm_allocated_bytes:rate5m
        expr: rate(barrierscope_jvm_allocated_bytes_total[5m])

      - record: instance:barrierscope_tlab_refill_seconds:p99_5m
        expr: histogram_quantile(0.99, rate(barrierscope_tlab_refill_seconds_bucket[5m]))

      - record: instance:barrierscope_reference_stores:rate5m
        expr: >
          sum without (op, type) (
            rate(barrierscope_accesses_total{type="reference", op=~"putfield|putstatic|arraystore|handlestore"}[5m]))

      - record: instance:barrierscope_barrier_slow_paths:rate5m
        expr: >
          sum without (path, basis) (
            rate(barrierscope_barrier_paths_total{path=~".*_(enqueue|buffer_full|slow)"}[5m]))
