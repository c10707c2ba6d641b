# The service behind Caddy, on PostgreSQL and Redis. docs/hosting.md says what to put in .env.
name: tienlen

x-tienlen: &tienlen
  build:
    context: ..
    dockerfile: deploy/Dockerfile
  volumes: ["data:/data"]
  init: true
  stop_grace_period: 15s
  environment:
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    DATABASE_URL: postgres://tienlen:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres/tienlen
    REDIS_URL: redis://redis:6379/0
    TIENLEN_PUBLIC_URL: ${TIENLEN_PUBLIC_URL:?set TIENLEN_PUBLIC_URL in .env}
    ALLOWED_HOSTS: ${ALLOWED_HOSTS:-}
    TIENLEN_CORS_ORIGINS: ${TIENLEN_CORS_ORIGINS:-}
    TIENLEN_WEBHOOK_ALLOW: ${TIENLEN_WEBHOOK_ALLOW:-}
    TIENLEN_BOT_DELAY: ${TIENLEN_BOT_DELAY:-}
    TIENLEN_LOG_LEVEL: ${TIENLEN_LOG_LEVEL:-}
    TIENLEN_SIGNUP: ${TIENLEN_SIGNUP:-}
    TIENLEN_THROTTLE: ${TIENLEN_THROTTLE:-}
    TIENLEN_SIGNING_KEY: ${TIENLEN_SIGNING_KEY:-}
    # The ranges of Docker's networks. The web server publishes no port, so callers come by Caddy.
    TIENLEN_TRUSTED_PROXIES: ${TIENLEN_TRUSTED_PROXIES:-10.0.0.0/8,172.16.0.0/12,192.168.0.0/16}
    TIENLEN_METRICS_TOKEN: ${TIENLEN_METRICS_TOKEN:-}
    TIENLEN_EMAIL_FROM: ${TIENLEN_EMAIL_FROM:-}
    EMAIL_URL: ${EMAIL_URL:-}

x-part: &part
  <<: *tienlen
  restart: unless-stopped
  depends_on:
    migrate:
      condition: service_completed_successfully
    redis:
      condition: service_started

services:
  caddy:
    image: caddy:2
    restart: unless-stopped
    ports: ["80:80", "443:443", "443:443/udp"]
    environment:
      TIENLEN_PUBLIC_URL: ${TIENLEN_PUBLIC_URL}
      TIENLEN_UPSTREAM: web:8000
    volumes: ["./Caddyfile:/etc/caddy/Caddyfile:ro", "caddy:/data"]

  migrate:
    <<: *tienlen
    command: [migrate]
    depends_on:
      postgres:
        condition: service_healthy

  web:
    <<: *part
    command: [web, --host, 0.0.0.0, --workers, "2"]
    healthcheck:
      test: [CMD, python, -c, "import urllib.request as r; r.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 10s

  worker:
    <<: *part
    command: [worker]

  beat:
    <<: *part
    command: [beat]

  postgres:
    image: postgres:15
    restart: unless-stopped
    environment:
      POSTGRES_USER: tienlen
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    healthcheck:
      test: [CMD, pg_isready, -h, 127.0.0.1, -U, tienlen]
      interval: 2s
      retries: 30

  # It holds only hints and counters, so nothing is saved.
  redis:
    image: redis:7
    restart: unless-stopped
    command: [redis-server, --save, ""]

volumes:
  caddy:
  data:
  postgres:
