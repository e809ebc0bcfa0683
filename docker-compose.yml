# The full stack on one machine: docker compose up --build --wait
# Ports are on loopback only. Before the first start, set the three secrets in .env to letters and digits of your own.
name: lore

x-lore: &lore
  build: .
  restart: unless-stopped
  environment:
    LORE_TEMPORAL: temporal:7233
    LORE_POSTGRES: postgres://lore:${POSTGRES_PASSWORD:-lore-local}@postgres:5432/lore?sslmode=disable
    LORE_QDRANT: qdrant:6334
    LORE_QDRANT_KEY: ${QDRANT_KEY:-lore-local}
    LORE_NEO4J: bolt://neo4j:${NEO4J_PASSWORD:-lore-local}@neo4j:7687
    # Passed on if they are set.
    LORE_ADMIN_KEY:
    LORE_LLM_URL:
    LORE_LLM_MODEL:
    LORE_LLM_KEY:
    LORE_EMBED_URL:
    LORE_EMBED_MODEL:
    LORE_EMBED_KEY:
    LORE_NEXT_EMBED_URL:
    LORE_NEXT_EMBED_MODEL:
    LORE_NEXT_EMBED_KEY:

x-health: &health
  interval: 5s
  timeout: 5s
  retries: 12
  start_period: 2m

services:
  lore:
    <<: *lore
    command: serve
    ports: ["127.0.0.1:7077:7077"]
    volumes: ["lore:/data", "model:/cache"]
    depends_on:
      temporal-namespace: {condition: service_completed_successfully}
      postgres: {condition: service_healthy}
      qdrant: {condition: service_healthy}
      neo4j: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:7077/readyz"]
      start_period: 10m # The first start downloads the model.

  # For more: docker compose up --scale worker=3
  worker:
    <<: *lore
    command: worker
    volumes: ["model:/cache"]
    depends_on:
      lore: {condition: service_healthy}

  # Holds lore's ledger, and Temporal's two databases.
  postgres:
    image: pgvector/pgvector:0.8.2-pg18-trixie
    restart: unless-stopped
    command: postgres -c max_connections=300
    environment:
      POSTGRES_USER: lore
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-lore-local}
    ports: ["127.0.0.1:5432:5432"]
    volumes: ["postgres:/var/lib/postgresql"]
    healthcheck:
      <<: *health
      # Over TCP, because the server that initialises a new volume answers on the socket alone.
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, lore]

  qdrant:
    image: qdrant/qdrant:v1.18.3
    restart: unless-stopped
    environment:
      QDRANT__SERVICE__API_KEY: ${QDRANT_KEY:-lore-local}
      QDRANT__TELEMETRY_DISABLED: "true"
    ports: ["127.0.0.1:6333:6333", "127.0.0.1:6334:6334"]
    volumes: ["qdrant:/qdrant/storage"]
    healthcheck:
      <<: *health
      # The image has no HTTP client.
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/6334"]

  neo4j:
    image: neo4j:5.26.30-community
    restart: unless-stopped
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:-lore-local}
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
    ports: ["127.0.0.1:7474:7474", "127.0.0.1:7687:7687"]
    volumes: ["neo4j:/data"]
    healthcheck:
      <<: *health
      test: [CMD, bash, -c, ": </dev/tcp/127.0.0.1/7474"]

  # Makes or upgrades Temporal's databases. Every step may be repeated.
  temporal-schema:
    image: temporalio/admin-tools:1.32.1
    environment:
      SQL_PLUGIN: postgres12
      SQL_HOST: postgres
      SQL_PORT: "5432"
      SQL_USER: lore
      SQL_PASSWORD: ${POSTGRES_PASSWORD:-lore-local}
    command:
      - sh
      - -ec
      - |
        migrate() {
          temporal-sql-tool --database "$$1" create-database
          temporal-sql-tool --database "$$1" setup-schema --version 0.0
          temporal-sql-tool --database "$$1" update-schema --schema-name "postgresql/v12/$$2"
        }
        migrate temporal temporal
        migrate temporal_visibility visibility
    depends_on:
      postgres: {condition: service_healthy}

  temporal:
    image: temporalio/server:1.32.1
    restart: unless-stopped
    environment:
      DB: postgres12
      DB_PORT: "5432"
      POSTGRES_SEEDS: postgres
      POSTGRES_USER: lore
      POSTGRES_PWD: ${POSTGRES_PASSWORD:-lore-local}
      BIND_ON_IP: 0.0.0.0
      DYNAMIC_CONFIG_FILE_PATH: /etc/temporal/settings.yaml
    configs:
      - {source: temporal-settings, target: /etc/temporal/settings.yaml}
    ports: ["127.0.0.1:7233:7233"]
    depends_on:
      temporal-schema: {condition: service_completed_successfully}
    healthcheck:
      <<: *health
      test: [CMD, nc, -z, 127.0.0.1, "7233"]

  temporal-namespace:
    image: temporalio/admin-tools:1.32.1
    environment:
      TEMPORAL_ADDRESS: temporal:7233
    command:
      - sh
      - -c
      - |
        for _ in $$(seq 60); do
          temporal operator namespace describe --namespace default >/dev/null && exit
          temporal operator namespace create --namespace default --retention 24h
          sleep 2
        done
        exit 1
    depends_on:
      temporal: {condition: service_healthy}

  temporal-ui:
    image: temporalio/ui:2.55.0
    restart: unless-stopped
    environment:
      TEMPORAL_ADDRESS: temporal:7233
      TEMPORAL_DISABLE_NEWS_FETCH: "true"
      TEMPORAL_NOTIFY_ON_NEW_VERSION: "false"
      TEMPORAL_CSRF_COOKIE_INSECURE: "true" # It is served over plain HTTP.
    ports: ["127.0.0.1:8233:8080"]
    depends_on:
      temporal: {condition: service_healthy}
    healthcheck:
      <<: *health
      test: [CMD, wget, -q, -O, /dev/null, "http://127.0.0.1:8080/healthz"]

configs:
  temporal-settings:
    content: |
      frontend.enableServerVersionCheck: [{value: false}]
      history.longPollExpirationInterval: [{value: 2s}]
      history.transferProcessorMaxPollRPS: [{value: 1000}]
      matching.enableFairness: [{value: true}]
      matching.numTaskqueueReadPartitions: [{value: 1}]
      matching.numTaskqueueWritePartitions: [{value: 1}]

volumes:
  lore:
  model:
  postgres:
  qdrant:
  neo4j:
