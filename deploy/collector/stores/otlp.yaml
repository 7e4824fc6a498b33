# Any back end that takes OTLP deltas and has its own query language. It gets the metrics as the mod sends them.
service:
  pipelines:
    metrics:
      processors: [memory_limiter, filter/admit]
