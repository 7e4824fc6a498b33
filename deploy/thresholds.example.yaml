# Your own thresholds and budgets. Copy this to thresholds.yaml beside it, then run "node dist/stack/stack.js up".
# prometheus/thresholds.yaml has every name, with its default. "off" turns one off.
version: 1

user_usd_24h: 500
jobs_usd_1h: 100

# For each calendar month, in UTC.
organization_usd_month: 50000
team_usd_month:
  platform: 10000
