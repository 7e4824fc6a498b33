# VictoriaMetrics, single or cluster. STORE_URL ends in /opentelemetry, and it needs these flags:
#   -dedup.minScrapeInterval=1ms
#   -usePromCompatibleNaming
#   -opentelemetry.promoteScopeMetadata=false
#   -search.disableCache
#   -retentionPeriod=400d
service:
  pipelines:
    metrics:
      processors: [memory_limiter, filter/admit, transform/copy, filter/subagents, transform/shape, transform/labels]
