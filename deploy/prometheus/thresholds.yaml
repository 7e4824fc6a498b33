# Every alert's default thresholds. Put your own in deploy/thresholds.yaml: see thresholds.example.yaml beside it.
# An alert is off while its first threshold is absent, or for a SpendingFast one both.
# docs/alerts.md has the conditions in full.
groups:
  - name: turnmeter-thresholds
    rules:
      # RepeatedRebuilds: one user, in an hour. The dollars leave out the costliest, and the tokens count where none has a price.
      - { record: "turnmeter:threshold:repeated_rebuilds", expr: vector(5) }
      - { record: "turnmeter:threshold:repeated_rebuilds_usd", expr: vector(3) }
      - { record: "turnmeter:threshold:repeated_rebuilds_tokens", expr: vector(500000) }

      # CostlyRebuild
      - { record: "turnmeter:threshold:one_rebuild_usd", expr: vector(10) }

      # HitRatioFalling: one team, in 30 minutes. 0.1 is ten percentage points under its last 7 days.
      - { record: "turnmeter:threshold:hit_ratio_fall", expr: vector(0.1) }
      - { record: "turnmeter:threshold:hit_ratio_requests", expr: vector(200) }
      - { record: "turnmeter:threshold:hit_ratio_users", expr: vector(3) }

      # VersionRebuildsMore: one Claude Code version in an hour, as a multiple of the others' rate over 7 days.
      - { record: "turnmeter:threshold:version_rate_factor", expr: vector(3) }
      - { record: "turnmeter:threshold:version_rebuilds", expr: vector(30) }
      - { record: "turnmeter:threshold:version_users", expr: vector(3) }
      - { record: "turnmeter:threshold:version_other_requests", expr: vector(1000) }

      # UserSpendingFast and UserOverBudget: one user. Subscriptions are not counted, here or below.
      - { record: "turnmeter:threshold:user_usd_5m", expr: vector(30) }
      - { record: "turnmeter:threshold:user_usd_1h", expr: vector(100) }
      - { record: "turnmeter:threshold:user_usd_24h", expr: vector(500) }

      # JobsSpendingFast and JobsOverBudget: one repository's CI jobs together, or its unattended runs.
      - { record: "turnmeter:threshold:jobs_usd_5m", expr: vector(30) }
      - { record: "turnmeter:threshold:jobs_usd_1h", expr: vector(100) }
      - { record: "turnmeter:threshold:jobs_usd_24h", expr: vector(500) }

      # TeamOverBudget and OrganizationOverBudget: a calendar month, in UTC.
      # - { record: "turnmeter:threshold:team_usd_month", expr: vector(10000), labels: { team: platform } }
      # - { record: "turnmeter:threshold:organization_usd_month", expr: vector(50000) }

      # TeamForecastOverBudget and OrganizationForecastOverBudget: the month's forecast, as a multiple of its budget.
      - { record: "turnmeter:threshold:forecast_factor", expr: vector(1) }

      # UnpricedSpend and TokensWithoutCost: one model.
      - { record: "turnmeter:threshold:unpriced_usd_24h", expr: vector(10) }
      - { record: "turnmeter:threshold:tokens_without_cost_24h", expr: vector(1000000) }

      # DataDropped: batches in an hour.
      - { record: "turnmeter:threshold:dropped_batches", expr: vector(10) }

      # SendersBehind: installations in an hour, each with so many batches waiting.
      - { record: "turnmeter:threshold:behind_installations", expr: vector(5) }
      - { record: "turnmeter:threshold:behind_batches", expr: vector(100) }

      # SendersRefused, DataRefused, DataNotAdmitted and TooManySeries: in 15 minutes.
      - { record: "turnmeter:threshold:error_replies", expr: vector(10) }
      - { record: "turnmeter:threshold:refused_points", expr: vector(1) }
      - { record: "turnmeter:threshold:not_admitted_points", expr: vector(100) }
      - { record: "turnmeter:threshold:excess_points", expr: vector(1) }

      # QueueStuck: the least that the forwarder's queue held in 15 minutes.
      - { record: "turnmeter:threshold:queue_bytes", expr: vector(1) }

      # IngestStopped: users who reported in the same hour a week before.
      - { record: "turnmeter:threshold:expected_users", expr: vector(5) }

      # ProgramDown: scrapes missed in 10 minutes, at two a minute.
      - { record: "turnmeter:threshold:missed_scrapes", expr: vector(10) }
