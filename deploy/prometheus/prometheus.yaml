global:
  scrape_interval: 30s
  evaluation_interval: 1m
  external_labels:
    # Alerts build their links from this.
    grafana_url: ${GRAFANA_URL}

runtime:
  # A long query makes much garbage. Collecting it less often takes a fifth off its time, for more memory.
  gogc: 200

storage:
  tsdb:
    retention:
      time: 400d
    # A backfill goes back as far as points are kept.
    out_of_order_time_window: 400d

otlp:
  translation_strategy: UnderscoreEscapingWithoutSuffixes
  # The collector has already removed every resource attribute that should not be a label.
  promote_all_resource_attributes: true
  # These two become "job" and "instance".
  ignore_resource_attributes: [service.name, service.instance.id]
  convert_histograms_to_nhcb: true

rule_files:
  - thresholds.yaml
  - generated/alerts.yaml

alerting:
  alert_relabel_configs:
    - action: labeldrop
      regex: grafana_url
  alertmanagers:
    - static_configs:
        - targets: ["alertmanager:9093"]

scrape_configs:
  - job_name: turnmeter-collector
    # Without this, some of the collector's own metrics arrive with dots in their names.
    metric_name_escaping_scheme: underscores
    static_configs:
      - targets: ["collector:8888"]
  - job_name: turnmeter-forwarder
    static_configs:
      - targets: ["forwarder:4319"]
  - job_name: turnmeter-prometheus
    static_configs:
      - targets: ["prometheus:9090"]
  - job_name: turnmeter-alertmanager
    static_configs:
      - targets: ["alertmanager:9093"]
