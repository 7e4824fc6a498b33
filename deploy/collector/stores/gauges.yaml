# A PromQL store that takes OTLP but refuses deltas or does not make labels of resource attributes, such as Mimir.
# It must accept samples out of order for 30 days.
service:
  pipelines:
    metrics:
      processors:
        - memory_limiter
        - filter/admit
        - transform/copy
        - filter/subagents
        - transform/shape
        - transform/labels
        - transform/gauges
