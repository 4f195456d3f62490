"""Who runs the work of the indexer: local processes or Celery workers."""
