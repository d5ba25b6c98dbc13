# Run it with: prometheus --config.file=monitoring/prometheus.yml
global:
  scrape_interval: 15s
  evaluation_interval: 15s

rule_files:
  - recording-rules.yml
  - alert-rules.yml

scrape_configs:
  - job_name: barrierscope
    static_configs:
      # One target for each JVM. Its series carry their own collector label.
      - targets: ["127.0.0.1:29404"]
