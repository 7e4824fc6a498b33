# Merged with generated/processors.yaml and one file of stores/, which lists the pipeline's processors.
extensions:
  bearertokenauth:
    tokens: ["${env:INGEST_TOKEN}", "${env:INGEST_TOKEN_PREVIOUS}"]
  health_check:
    endpoint: 127.0.0.1:13133

receivers:
  otlp:
    protocols:
      http:
        endpoint: 0.0.0.0:4318
        auth:
          authenticator: bearertokenauth
        # Tells "turnmeter backfill" that its old points are admitted here, and how many series it may write to.
        response_headers:
          Turnmeter-Backfill: "version=1, series=${env:SERIES_LIMIT:-10000}"

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 1024

exporters:
  otlp_http:
    endpoint: ${env:STORE_URL}
    headers:
      Authorization: ${env:STORE_AUTHORIZATION}
    # A sender is answered only once the forwarder has its post, and keeps its data until then. The collector's own
    # queue would give posts up when the store refuses them, or when its disk is full.
    sending_queue:
      enabled: false
    retry_on_failure:
      enabled: false
    timeout: 30s

service:
  extensions: [bearertokenauth, health_check]
  pipelines:
    metrics:
      receivers: [otlp]
      exporters: [otlp_http]
  telemetry:
    metrics:
      # Only this level counts answers by status, which shows a wrong token.
      level: detailed
      readers:
        - pull:
            exporter:
              prometheus:
                host: 0.0.0.0
                port: 8888
                without_type_suffix: true
                without_units: true
                without_scope_info: true
