# Your own thresholds and budgets. Copy this to thresholds.yaml beside it, then run "node dist/stack/stack.js up".
# prometheus/thresholds.yaml has every name, with its default. "off" turns one off.
version: 1

user_usd_24h: 500
organization_usd_30d: 50000
team_usd_30d:
  platform: 10000
