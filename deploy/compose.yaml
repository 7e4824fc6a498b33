# Start with "node dist/stack/stack.js up", which writes .env and local/ first. See docs/stack.md.
name: turnmeter

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

x-health: &health
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 10m

services:
  # The collector's image has no shell and no wget, and its user cannot write to a new volume.
  collector-setup:
    image: busybox:1.37.0-musl
    command: [sh, -c, "cp -f /bin/busybox /var/lib/otelcol/wget && chown 10001:10001 /var/lib/otelcol"]
    network_mode: none
    volumes:
      - collector:/var/lib/otelcol

  collector:
    <<: *service
    image: otel/opentelemetry-collector-contrib:0.165.0
    command:
      - --config=/etc/turnmeter/collector/collector.yaml
      - --config=/etc/turnmeter/collector/generated/processors.yaml
      - --config=/etc/turnmeter/collector/stores/${STORE:-prometheus}.yaml
      - --config=/etc/turnmeter/local/ingest.yaml
    environment:
      INGEST_TOKEN: ${INGEST_TOKEN:?run node dist/stack/stack.js up}
      INGEST_TOKEN_PREVIOUS: ${INGEST_TOKEN_PREVIOUS:-${INGEST_TOKEN}}
      STORE_URL: ${STORE_URL:-http://prometheus:9090/api/v1/otlp}
      STORE_AUTHORIZATION: ${STORE_AUTHORIZATION:-}
    ports:
      - ${INGEST_ADDRESS:-127.0.0.1}:${INGEST_PORT:-4318}:4318
    volumes:
      - ./collector:/etc/turnmeter/collector:ro
      - ./local/collector:/etc/turnmeter/local:ro
      - collector:/var/lib/otelcol
    depends_on:
      collector-setup:
        condition: service_completed_successfully
    healthcheck:
      <<: *health
      test: [CMD, /var/lib/otelcol/wget, -qO-, "http://127.0.0.1:13133/"]

  prometheus:
    <<: *service
    image: prom/prometheus:v3.16.0
    command:
      - --config.file=/etc/turnmeter/prometheus/prometheus.yaml
      - --storage.tsdb.path=/prometheus
      - --web.listen-address=0.0.0.0:9090
      - --web.enable-otlp-receiver
      - --enable-feature=otlp-native-delta-ingestion
    environment:
      GRAFANA_URL: ${GRAFANA_URL:-http://localhost:${GRAFANA_PORT:-3000}}
    volumes:
      - ./prometheus:/etc/turnmeter/prometheus:ro
      - prometheus:/prometheus
    stop_grace_period: 2m
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.35.0
    command:
      - --config.file=/etc/turnmeter/alertmanager/alertmanager.yaml
      - --storage.path=/alertmanager
      - --web.listen-address=0.0.0.0:9093
      - --cluster.listen-address=
    volumes:
      - ./local/alertmanager:/etc/turnmeter/alertmanager:ro
      - alertmanager:/alertmanager
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *service
    image: grafana/grafana:13.3.1
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run node dist/stack/stack.js up}
      GF_SECURITY_SECRET_KEY: ${GRAFANA_SECRET_KEY:?run node dist/stack/stack.js up}
      GF_SERVER_ROOT_URL: ${GRAFANA_URL:-http://localhost:${GRAFANA_PORT:-3000}}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_SNAPSHOTS_EXTERNAL_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/turnmeter/dashboards/spend.json
      GF_DATAPROXY_TIMEOUT: "120"
      QUERY_URL: ${QUERY_URL:-http://prometheus:9090}
    ports:
      - ${GRAFANA_ADDRESS:-127.0.0.1}:${GRAFANA_PORT:-3000}:3000
    volumes:
      - ./grafana/datasources.yaml:/etc/grafana/provisioning/datasources/turnmeter.yaml:ro
      - ./grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/turnmeter.yaml:ro
      - ./grafana/generated:/etc/turnmeter/dashboards:ro
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *health
      test: [CMD, wget, -qO-, "http://127.0.0.1:3000/api/health"]

volumes:
  collector:
  prometheus:
  alertmanager:
  grafana:
