# mergewise with Elasticsearch, Valkey and PostgreSQL. From this folder:
#
#   ./make-passwords
#   docker compose run --rm api accounts add NAME
#   docker compose up --wait
#   docker compose run --rm -v "$PWD/dump.xml:/dump.xml:ro" api index /dump.xml
#
# The API is then on http://127.0.0.1:8000. The other servers publish no port.
name: mergewise

x-health: &health
  interval: 10s
  timeout: 10s
  retries: 6
  start_period: 2m

x-mergewise: &mergewise
  build:
    context: ..
    dockerfile: docker/Dockerfile
  init: true
  restart: unless-stopped
  cap_drop: [ALL]
  security_opt: ["no-new-privileges:true"]
  environment:
    MERGEWISE_DATA: /data
    MERGEWISE_DATABASE_URL: postgresql+psycopg://mergewise:${POSTGRES_PASSWORD:?run ./make-passwords}@postgres:5432/mergewise
    MERGEWISE_BROKER_URL: redis://:${VALKEY_PASSWORD:?run ./make-passwords}@valkey:6379/0
    MERGEWISE_ELASTICSEARCH_URL: ${MERGEWISE_ELASTICSEARCH_URL:-http://elastic:${ELASTIC_PASSWORD:?run ./make-passwords}@elasticsearch:9200}
    # For a search server of your own: set the URL and these in .env, and mount the CA file.
    MERGEWISE_ELASTICSEARCH_API_KEY:
    MERGEWISE_ELASTICSEARCH_CA:
  depends_on:
    elasticsearch: { condition: service_healthy }
    postgres: { condition: service_healthy }
    valkey: { condition: service_healthy }

services:
  api:
    <<: *mergewise
    command: [serve, --host, 0.0.0.0, --port, "8000"]
    ports: ["127.0.0.1:8000:8000"]
    volumes: ["api:/data"]
    healthcheck:
      <<: *health
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz', timeout=8)"]

  # `--scale worker=N` adds more. Each gets a /data of its own, which holds only what the catalog can rebuild.
  worker:
    <<: *mergewise
    command: [worker]
    stop_grace_period: 1m
    healthcheck:
      <<: *health
      interval: 30s
      retries: 3
      test: [CMD, mergewise, worker, --check]

  elasticsearch:
    image: elasticsearch:9.1.5
    restart: unless-stopped
    environment:
      discovery.type: single-node
      xpack.security.enabled: "true"
      xpack.security.http.ssl.enabled: "false"
      xpack.ml.enabled: "false"
      ELASTIC_PASSWORD: ${ELASTIC_PASSWORD:?run ./make-passwords}
      ES_JAVA_OPTS: -Xms1g -Xmx1g
    volumes: ["elasticsearch:/usr/share/elasticsearch/data"]
    healthcheck:
      <<: *health
      test:
        - CMD-SHELL
        - curl -fs -u "elastic:$$ELASTIC_PASSWORD" "http://127.0.0.1:9200/_cluster/health?wait_for_status=yellow&timeout=5s"

  # No volume: a message only wakes a worker, and the catalog knows what is still to do.
  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    command: [valkey-server, --save, "", --requirepass, "${VALKEY_PASSWORD:?run ./make-passwords}"]
    environment:
      VALKEY_PASSWORD: ${VALKEY_PASSWORD:?run ./make-passwords}
    healthcheck:
      <<: *health
      test: [CMD-SHELL, 'REDISCLI_AUTH="$$VALKEY_PASSWORD" valkey-cli ping | grep -q PONG']

  postgres:
    image: postgres:17
    restart: unless-stopped
    shm_size: 256m
    environment:
      POSTGRES_USER: mergewise
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?run ./make-passwords}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      <<: *health
      # Over TCP, because the server that the image runs during its first set-up listens only on a socket.
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, mergewise]

volumes:
  api:
  elasticsearch:
  postgres:
