# Prometheus 3 with the flags in compose.yaml and the "otlp" and "storage" settings in prometheus/prometheus.yaml.
service:
  pipelines:
    metrics:
      processors: [memory_limiter, filter/admit, transform/copy, filter/subagents, transform/shape]
