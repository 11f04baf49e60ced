# docs/hosting.md explains the variables. Put yours in a file named .env beside this one.
name: gm-portal

x-portal: &portal
  build: .
  restart: unless-stopped
  init: true
  environment:
    DATABASE_URL: postgres://portal@postgres/portal
    # Outside the address, so that it needs no percent-encoding.
    PGPASSWORD: &password ${POSTGRES_PASSWORD:?set it in .env, as Containers in docs/hosting.md says}
    REDIS_URL: redis://redis:6379/0
    GM_PORTAL_URL: ${GM_PORTAL_URL:-http://127.0.0.1:${PORT:-8000}}
    GM_PORTAL_SECRET_KEY: ${GM_PORTAL_SECRET_KEY:-}
    # The port is published on loopback, so other machines come through a proxy.
    GM_PORTAL_PROXIES: ${GM_PORTAL_PROXIES:-1}
    GM_PORTAL_API_RATE: ${GM_PORTAL_API_RATE:-}
    GM_PORTAL_FORM_RATE: ${GM_PORTAL_FORM_RATE:-}
    GM_PORTAL_SIGNUP: ${GM_PORTAL_SIGNUP:-}
    GM_PORTAL_LOG: ${GM_PORTAL_LOG:-}
    GM_PORTAL_PRIVATE_NETWORKS: ${GM_PORTAL_PRIVATE_NETWORKS:-}
    EMAIL_HOST: ${EMAIL_HOST:-}
    EMAIL_PORT: ${EMAIL_PORT:-}
    EMAIL_SECURITY: ${EMAIL_SECURITY:-}
    EMAIL_HOST_USER: ${EMAIL_HOST_USER:-}
    EMAIL_HOST_PASSWORD: ${EMAIL_HOST_PASSWORD:-}
    EMAIL_FROM: ${EMAIL_FROM:-}
  volumes:
    # Holds the generated secret key, which all three processes need.
    - data:/data

# The web process migrates the database. It listens only after that, and the others wait for it.
x-after-web: &after-web
  depends_on:
    web: {condition: service_healthy}

services:
  web:
    <<: *portal
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    depends_on:
      postgres: {condition: service_healthy}
      redis: {condition: service_healthy}
    healthcheck:
      # Not /healthz, which is for the whole portal: the worker starts only after this passes.
      test:
        - CMD
        - python
        - -c
        - from urllib.request import urlopen; urlopen("http://127.0.0.1:8000/healthz/web", timeout=5)
      interval: 15s
      timeout: 10s
      start_period: 2m

  worker:
    <<: [*portal, *after-web]
    command: celery -A gm_portal worker --concurrency ${WORKER_PROCESSES:-2}
    stop_grace_period: 1m
    healthcheck:
      test: celery -A gm_portal inspect ping --destination celery@$$HOSTNAME --timeout 10
      interval: 1m
      timeout: 30s
      start_period: 1m

  beat:
    <<: [*portal, *after-web]
    command: celery -A gm_portal beat

  postgres:
    image: postgres:17-alpine
    restart: unless-stopped
    environment:
      POSTGRES_USER: portal
      POSTGRES_PASSWORD: *password
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: pg_isready --host 127.0.0.1 --username portal
      interval: 5s
      retries: 12

  # No volume: the database is the truth, and the sweep resends whatever Redis forgets.
  redis:
    image: redis:7-alpine
    restart: unless-stopped
    command: [redis-server, --save, ""]
    healthcheck:
      test: redis-cli ping
      interval: 5s
      retries: 12

volumes:
  data:
  postgres:
