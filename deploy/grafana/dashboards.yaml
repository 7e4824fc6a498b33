apiVersion: 1

providers:
  - name: turnmeter
    folder: turnmeter
    type: file
    options:
      path: /etc/turnmeter/dashboards
