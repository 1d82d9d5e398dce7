# Settings come from a .env file beside this one. See docs/self-hosting.md.
name: mafiasite

x-app: &app
  build: .
  init: true
  restart: unless-stopped
  environment:
    DATABASE_URL: postgres://mafiasite:${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}@postgres/mafiasite
    REDIS_URL: redis://redis:6379/0
    MAFIASITE_URL: ${MAFIASITE_URL:-http://localhost:${PORT:-8000}}
    MAFIASITE_ALLOWED_HOSTS: ${MAFIASITE_ALLOWED_HOSTS:-}
    MAFIASITE_MAIL_FROM: ${MAFIASITE_MAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}
    MAFIASITE_COMPOSE: "true" # A proxy on this machine arrives from the network's gateway.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-}
    MAFIASITE_HSTS_DAYS: ${MAFIASITE_HSTS_DAYS:-}
    MAFIASITE_HSTS_SCOPE: ${MAFIASITE_HSTS_SCOPE:-}
    MAFIASITE_PICTURES_MB: ${MAFIASITE_PICTURES_MB:-}
    MAFIASITE_RATE_LIMITS: ${MAFIASITE_RATE_LIMITS:-}
    MAFIASITE_REGISTRATION: ${MAFIASITE_REGISTRATION:-}
    MAFIASITE_DISCORD_HOSTS: ${MAFIASITE_DISCORD_HOSTS:-}
    MAFIASITE_PUSH_SERVICES: ${MAFIASITE_PUSH_SERVICES:-}
    MAFIASITE_DISCORD_CLIENT_ID: ${MAFIASITE_DISCORD_CLIENT_ID:-}
    MAFIASITE_DISCORD_SECRET: ${MAFIASITE_DISCORD_SECRET:-}
    MAFIASITE_OIDC_ISSUER: ${MAFIASITE_OIDC_ISSUER:-}
    MAFIASITE_OIDC_CLIENT_ID: ${MAFIASITE_OIDC_CLIENT_ID:-}
    MAFIASITE_OIDC_SECRET: ${MAFIASITE_OIDC_SECRET:-}
    MAFIASITE_OIDC_NAME: ${MAFIASITE_OIDC_NAME:-}
    MAFIASITE_VERIFY_EMAIL: ${MAFIASITE_VERIFY_EMAIL:-}
  volumes:
    - data:/data # Holds the secret key, so that every process has the same one.

# The web process migrates before it answers, so these never start on an old schema.
x-after-migrations: &after-migrations
  web:
    condition: service_healthy

services:
  web:
    <<: *app
    ports:
      - ${LISTEN_ADDRESS:-127.0.0.1}:${PORT:-8000}:8000
    depends_on:
      postgres:
        condition: service_healthy
      redis:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:8000/healthz")
      interval: 10s
      timeout: 5s
      start_period: 2m

  worker:
    <<: *app
    command: celery -A mafiasite worker --concurrency 2
    depends_on: *after-migrations
    healthcheck:
      test: celery -A mafiasite inspect ping --timeout 5 --destination "celery@$$(hostname)"
      interval: 1m
      timeout: 20s
      start_period: 30s

  beat:
    <<: *app
    command: celery -A mafiasite beat
    depends_on: *after-migrations
    healthcheck:
      test: find /data/beat-tick -mmin -1 | grep -q .
      interval: 30s
      start_period: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    # By default its log would quote a failing statement and row, and those can hold roles.
    command: postgres -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: mafiasite
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?put POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      # Over TCP, because the server that sets up a new volume answers on the socket only.
      test: pg_isready --host 127.0.0.1 --username mafiasite
      interval: 5s
      start_period: 1m

  redis:
    image: redis:7
    restart: unless-stopped
    # It carries only ticks, pushes and rate limits, so it keeps nothing on disk.
    command: ["redis-server", "--save", "", "--appendonly", "no"]
    healthcheck:
      test: redis-cli ping | grep -q PONG
      interval: 5s

volumes:
  data:
  postgres:
