# Any back end that takes OTLP deltas and has its own query language. It gets the metrics as the mod sends them.
exporters:
  otlp_http:
    headers:
      Authorization: ${env:STORE_AUTHORIZATION}

service:
  pipelines:
    metrics:
      processors: [memory_limiter, filter/admit]
