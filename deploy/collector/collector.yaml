# Merged with generated/processors.yaml and one file of stores/, which lists the pipeline's processors.
extensions:
  bearertokenauth:
    tokens: ["${env:INGEST_TOKEN}", "${env:INGEST_TOKEN_PREVIOUS}"]
  file_storage:
    directory: /var/lib/otelcol/queue
    create_directory: true
    # The mod deletes its copy as soon as it has an answer.
    fsync: true
    compaction:
      on_start: true
      directory: /var/lib/otelcol/queue
      cleanup_on_start: true
  health_check:
    endpoint: 127.0.0.1:13133

receivers:
  otlp:
    protocols:
      http:
        endpoint: 0.0.0.0:4318
        auth:
          authenticator: bearertokenauth

processors:
  memory_limiter:
    check_interval: 1s
    limit_mib: 1024

exporters:
  otlp_http:
    endpoint: ${env:STORE_URL}
    timeout: 60s
    retry_on_failure:
      initial_interval: 1s
      # Never give up: by default, an outage of five minutes would lose data.
      max_elapsed_time: 0
    sending_queue:
      storage: file_storage
      # When it is full, senders are told to retry, and keep their data.
      sizer: bytes
      queue_size: 4000000000
      num_consumers: 4
      # A store refuses a request whole, so one sender's points must never travel with another's.
      batch:
        enabled: false

service:
  extensions: [bearertokenauth, file_storage, health_check]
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
