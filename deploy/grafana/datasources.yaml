apiVersion: 1

datasources:
  - name: turnmeter
    uid: turnmeter
    type: prometheus
    access: proxy
    url: ${QUERY_URL}
    isDefault: true
    jsonData:
      # Lets Grafana ask for a label's values directly, where it would otherwise fetch every series.
      prometheusType: Prometheus
      prometheusVersion: 3.0.0
      timeInterval: 30s
      timeout: 120

  # The stack's own health stays in this Prometheus when the team's data goes to another store.
  - name: turnmeter-pipeline
    uid: turnmeter-pipeline
    type: prometheus
    access: proxy
    url: http://prometheus:9090
    jsonData:
      timeInterval: 30s

  # Shows and silences alerts in Grafana, so that Alertmanager needs no published port.
  - name: turnmeter-alertmanager
    uid: turnmeter-alertmanager
    type: alertmanager
    access: proxy
    url: http://alertmanager:9093
    jsonData:
      implementation: prometheus
