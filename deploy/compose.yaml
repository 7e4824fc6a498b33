# Start with "node dist/stack/stack.js up", which writes .env and local/ first. See docs/stack.md.
# Only copies in local/ are mounted: the containers can read those under any umask, and "z" labels them for SELinux.
name: turnmeter

x-service: &service
  restart: unless-stopped
  security_opt: ["no-new-privileges:true"]
  logging:
    driver: local

# Each test has "-Y off", since BusyBox's wget would send it to Docker's proxy and knows no NO_PROXY.
x-health: &health
  interval: 10s
  timeout: 5s
  retries: 6
  start_period: 10m

# "node dist/stack/stack.js erase" runs these two, and "up" leaves them out.
x-eraser: &eraser
  profiles: [erase]
  image: node:24.24.0-alpine
  init: true
  network_mode: none
  security_opt: ["no-new-privileges:true"]

services:
  # The collector's image has no shell and no wget.
  collector-setup:
    image: busybox:1.37.0-musl
    command: [cp, -f, /bin/busybox, /var/lib/otelcol/wget]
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
      - --config=/etc/turnmeter/collector/ingest.yaml
    environment:
      INGEST_TOKEN: ${INGEST_TOKEN:?run node dist/stack/stack.js up}
      INGEST_TOKEN_PREVIOUS: ${INGEST_TOKEN_PREVIOUS:-${INGEST_TOKEN}}
      SERIES_LIMIT: ${SERIES_LIMIT:-10000}
      STORE_URL: http://forwarder:4319
      STORE_AUTHORIZATION: ${STORE_AUTHORIZATION:-}
      # Docker hands its proxy to every container, and a proxy cannot reach the stack's own services.
      NO_PROXY: forwarder
    ports:
      - ${INGEST_ADDRESS:-127.0.0.1}:${INGEST_PORT:-4318}:4318
    volumes:
      - ./local/collector:/etc/turnmeter/collector:ro,z
      - collector:/var/lib/otelcol
    depends_on:
      collector-setup:
        condition: service_completed_successfully
    healthcheck:
      <<: *health
      test: [CMD, /var/lib/otelcol/wget, -Y, "off", -qO-, "http://127.0.0.1:13133/"]

  forwarder:
    <<: *service
    image: node:24.24.0-alpine
    user: node
    command:
      - node
      - /etc/turnmeter/forwarder/generated/forwarder.mjs
      - --listen=0.0.0.0:4319
      - --data=/home/node
      - --alertmanager=http://alertmanager:9093
    environment:
      STORE_URL: ${STORE_URL:-http://prometheus:9090/api/v1/otlp}
      STORE_AUTHORIZATION: ${STORE_AUTHORIZATION:-}
      SERIES_LIMIT: ${SERIES_LIMIT:-10000}
      TEAM_ONLY: ${TEAM_ONLY:-false}
      TEAM_ONLY_REPOSITORIES: ${TEAM_ONLY_REPOSITORIES:-}
      GRAFANA_URL: ${GRAFANA_URL:-http://localhost:${GRAFANA_PORT:-3000}}
      NODE_USE_ENV_PROXY: "1"
    volumes:
      - ./local/forwarder:/etc/turnmeter/forwarder:ro,z
      # A new volume takes the owner of the image's folder.
      - forwarder:/home/node
    healthcheck:
      <<: *health
      test: [CMD, wget, -Y, "off", -qO-, "http://127.0.0.1:4319/metrics"]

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
      - ./local/prometheus:/etc/turnmeter/prometheus:ro,z
      - prometheus:/prometheus
    stop_grace_period: 2m
    healthcheck:
      <<: *health
      test: [CMD, wget, -Y, "off", -qO-, "http://127.0.0.1:9090/-/ready"]

  alertmanager:
    <<: *service
    image: prom/alertmanager:v0.35.0
    command:
      - --config.file=/etc/turnmeter/alertmanager/alertmanager.yaml
      - --storage.path=/alertmanager
      - --web.listen-address=0.0.0.0:9093
      - --cluster.listen-address=
    volumes:
      - ./local/alertmanager:/etc/turnmeter/alertmanager:ro,z
      - alertmanager:/alertmanager
    healthcheck:
      <<: *health
      test: [CMD, wget, -Y, "off", -qO-, "http://127.0.0.1:9093/-/ready"]

  grafana:
    <<: *service
    image: grafana/grafana:13.3.1
    # The image's own entrypoint, with the stack's services added to what Docker keeps off its proxy.
    entrypoint: [sh, -c, 'NO_PROXY="prometheus,alertmanager,$$NO_PROXY" exec /run.sh']
    environment:
      GF_SECURITY_ADMIN_PASSWORD: ${GRAFANA_PASSWORD:?run node dist/stack/stack.js up}
      GF_SECURITY_SECRET_KEY: ${GRAFANA_SECRET_KEY:?run node dist/stack/stack.js up}
      GF_SERVER_ROOT_URL: ${GRAFANA_URL:-http://localhost:${GRAFANA_PORT:-3000}}
      GF_ANALYTICS_REPORTING_ENABLED: "false"
      GF_SNAPSHOTS_EXTERNAL_ENABLED: "false"
      GF_DASHBOARDS_DEFAULT_HOME_DASHBOARD_PATH: /etc/turnmeter/dashboards/spend.json
      # Otherwise each start replaces the image's Prometheus plugin with the newest one.
      GF_PLUGINS_PREINSTALL_AUTO_UPDATE: "false"
      GF_DATAPROXY_TIMEOUT: "120"
      QUERY_URL: ${QUERY_URL:-http://prometheus:9090}
    ports:
      - ${GRAFANA_ADDRESS:-127.0.0.1}:${GRAFANA_PORT:-3000}:3000
    volumes:
      - ./local/grafana/datasources.yaml:/etc/grafana/provisioning/datasources/turnmeter.yaml:ro,z
      - ./local/grafana/dashboards.yaml:/etc/grafana/provisioning/dashboards/turnmeter.yaml:ro,z
      - ./local/grafana/generated:/etc/turnmeter/dashboards:ro,z
      - grafana:/var/lib/grafana
    healthcheck:
      <<: *health
      test: [CMD, wget, -Y, "off", -qO-, "http://127.0.0.1:3000/api/health"]

  erase-shelves:
    <<: *eraser
    user: node
    command: [node, /etc/turnmeter/forwarder/generated/eraser.mjs, --shelves=/home/node]
    volumes:
      - ./local/forwarder:/etc/turnmeter/forwarder:ro,z
      - forwarder:/home/node

  # Only here does a Prometheus have its admin API on, and nothing can reach it.
  erase-store:
    <<: *eraser
    user: nobody
    command:
      # Prometheus's own lock, so that neither can start while the other runs.
      - flock
      - -n
      - /prometheus/lock
      - node
      - /etc/turnmeter/forwarder/generated/eraser.mjs
      - --store=/prometheus
      - --listen=127.0.0.1:9090
    volumes:
      - ./local/forwarder:/etc/turnmeter/forwarder:ro,z
      - prometheus:/prometheus

volumes:
  collector:
  forwarder:
  prometheus:
  alertmanager:
  grafana:
