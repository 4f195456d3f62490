# .ci/run tests the store on OpenSearch. This runs the same tests on Elasticsearch itself.
name: Elasticsearch

on: [push, pull_request]

permissions:
  contents: read

jobs:
  store:
    runs-on: ubuntu-latest
    timeout-minutes: 15
    strategy:
      fail-fast: false
      matrix:
        version: [8.19.5, 9.1.5]
    services:
      elasticsearch:
        image: elasticsearch:${{ matrix.version }}
        env:
          discovery.type: single-node
          xpack.security.enabled: "false"
          cluster.routing.allocation.disk.threshold_enabled: "false"
          ES_JAVA_OPTS: -Xms1g -Xmx1g
        ports: ["127.0.0.1:9200:9200"]
        options: >-
          --health-cmd "curl -fs http://127.0.0.1:9200/_cluster/health"
          --health-interval 5s --health-timeout 5s --health-retries 30
    steps:
      - uses: actions/checkout@v4
        with:
          persist-credentials: false
      - uses: actions/setup-python@v5
        with:
          python-version: "3.12"
          cache: pip
      # Left out: the test that kills the server, which must have started it.
      - run: ./run test tests/stores/test_elasticsearch*.py -k "not killed_server"
        env:
          TEST_ELASTICSEARCH_URL: http://127.0.0.1:9200
