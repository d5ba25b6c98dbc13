# Run it with: promtool test rules monitoring/rules-test.yml
rule_files:
  - recording-rules.yml
  - alert-rules.yml

evaluation_interval: 1m

tests:
  - name: time in pauses alerts only when it lasts
    interval: 1m
    input_series:
      - series: barrierscope_gc_paused_seconds_total{instance="hot",collector="zgc"}
        values: 0+15x30
      - series: barrierscope_gc_paused_seconds_total{instance="calm",collector="g1"}
        values: 0+3x30
    promql_expr_test:
      - expr: round(instance:barrierscope_gc_paused:ratio_rate5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="hot",collector="zgc"}', value: 0.25}
          - {labels: '{instance="calm",collector="g1"}', value: 0.05}
    alert_rule_test:
      - alertname: GcPausesTakeMuchTime
        eval_time: 8m
        exp_alerts: []
      - alertname: GcPausesTakeMuchTime
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, severity: warning}
            exp_annotations: {summary: "hot spends 25% of its time in GC pauses"}

  - name: the percentile spans all kinds of pause
    interval: 1m
    input_series:
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="young",le="0.5"}
        values: 0+9x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="young",le="1.0"}
        values: 0+9x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="young",le="+Inf"}
        values: 0+9x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="full",le="0.5"}
        values: 0x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="full",le="1.0"}
        values: 0+1x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="hot",collector="zgc",name="full",le="+Inf"}
        values: 0+1x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="calm",collector="g1",name="young",le="0.5"}
        values: 0+9x30
      - series: barrierscope_gc_pause_seconds_bucket{instance="calm",collector="g1",name="young",le="+Inf"}
        values: 0+9x30
    promql_expr_test:
      - expr: round(instance:barrierscope_gc_pause_seconds:p99_5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="hot",collector="zgc"}', value: 0.95}
          - {labels: '{instance="calm",collector="g1"}', value: 0.495}
    alert_rule_test:
      - alertname: GcPausesAreLong
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, severity: warning}
            exp_annotations: {summary: "The 99th percentile of GC pauses on hot is over 500 ms"}

  - name: the collector's CPU share does not alert on an idle JVM
    interval: 1m
    input_series:
      - series: barrierscope_gc_cpu_seconds_total{instance="hot",collector="zgc"}
        values: 0+30x30
      - series: barrierscope_process_cpu_seconds_total{instance="hot",collector="zgc"}
        values: 0+60x30
      - series: barrierscope_gc_cpu_seconds_total{instance="calm",collector="g1"}
        values: 0+12x30
      - series: barrierscope_process_cpu_seconds_total{instance="calm",collector="g1"}
        values: 0+120x30
      - series: barrierscope_gc_cpu_seconds_total{instance="idle",collector="g1"}
        values: 0+3x30
      - series: barrierscope_process_cpu_seconds_total{instance="idle",collector="g1"}
        values: 0+4x30
    promql_expr_test:
      - expr: round(instance:barrierscope_gc_cpu:ratio_rate5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="hot",collector="zgc"}', value: 0.5}
          - {labels: '{instance="calm",collector="g1"}', value: 0.1}
          - {labels: '{instance="idle",collector="g1"}', value: 0.75}
    alert_rule_test:
      - alertname: GcTakesMuchCpu
        eval_time: 20m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, severity: warning}
            exp_annotations: {summary: "The collector takes 50% of the CPU time of hot"}

  - name: one burst of stalls is no alert
    interval: 1m
    input_series:
      - series: barrierscope_allocation_stalls_total{instance="hot",collector="zgc"}
        values: 0+1x30
      - series: barrierscope_allocation_stalls_total{instance="calm",collector="g1"}
        values: 0x9 40x20
    alert_rule_test:
      - alertname: AllocationStalls
        eval_time: 14m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, severity: warning}
            exp_annotations: {summary: "Threads of hot keep waiting for the collector to free memory"}
      - alertname: AllocationStalls
        eval_time: 22m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, severity: warning}
            exp_annotations: {summary: "Threads of hot keep waiting for the collector to free memory"}

  - name: a limit is named
    interval: 1m
    input_series:
      - series: barrierscope_limit_passed{instance="hot",collector="zgc",limit="sites"}
        values: 1x5
    alert_rule_test:
      - alertname: BarrierscopeLimitPassed
        eval_time: 2m
        exp_alerts:
          - exp_labels: {instance: hot, collector: zgc, limit: sites, severity: info}
            exp_annotations: {summary: "hot has passed the agent's limit on sites; see the notes in its profile"}

  - name: rates take only reference stores and only slow paths
    interval: 1m
    input_series:
      - series: barrierscope_accesses_total{instance="calm",collector="g1",op="putfield",type="reference"}
        values: 0+600x10
      - series: barrierscope_accesses_total{instance="calm",collector="g1",op="handlestore",type="reference"}
        values: 0+60x10
      - series: barrierscope_accesses_total{instance="calm",collector="g1",op="putfield",type="int"}
        values: 0+6000x10
      - series: barrierscope_accesses_total{instance="calm",collector="g1",op="getfield",type="reference"}
        values: 0+6000x10
      - series: barrierscope_barrier_paths_total{instance="calm",collector="g1",path="card_enqueue",basis="observed"}
        values: 0+120x10
      - series: barrierscope_barrier_paths_total{instance="calm",collector="g1",path="satb_buffer_full",basis="observed"}
        values: 0+60x10
      - series: barrierscope_barrier_paths_total{instance="calm",collector="g1",path="card_young",basis="sampled"}
        values: 0+6000x10
      - series: barrierscope_jvm_allocated_bytes_total{instance="calm",collector="g1"}
        values: 0+60000x10
      - series: barrierscope_tlab_refill_seconds_bucket{instance="calm",collector="g1",le="0.1"}
        values: 0+60x10
      - series: barrierscope_tlab_refill_seconds_bucket{instance="calm",collector="g1",le="+Inf"}
        values: 0+60x10
    promql_expr_test:
      - expr: round(instance:barrierscope_reference_stores:rate5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="calm",collector="g1"}', value: 11}
      - expr: round(instance:barrierscope_barrier_slow_paths:rate5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="calm",collector="g1"}', value: 3}
      - expr: round(instance:barrierscope_jvm_allocated_bytes:rate5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="calm",collector="g1"}', value: 1000}
      - expr: round(instance:barrierscope_tlab_refill_seconds:p99_5m, 1 / 1000)
        eval_time: 10m
        exp_samples:
          - {labels: '{instance="calm",collector="g1"}', value: 0.099}
