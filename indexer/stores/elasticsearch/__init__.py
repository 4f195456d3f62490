"""Full text and BM25 on Elasticsearch 7.10-9 or OpenSearch 1.3-3."""
