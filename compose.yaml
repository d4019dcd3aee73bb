# The bot on PostgreSQL. Put BOT_TOKEN and POSTGRES_PASSWORD (letters and digits) in .env, then:
#   docker compose up --detach --build
services:
  bot:
    build: .
    restart: unless-stopped
    env_file: .env
    environment:
      DATABASE_URL: postgresql://mafia:${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}@postgres/mafia
      METRICS_PORT: "9090"
    depends_on:
      postgres:
        condition: service_healthy
    healthcheck:
      test:
        - CMD
        - python
        - -c
        - import urllib.request; urllib.request.urlopen("http://127.0.0.1:9090/healthz")
      interval: 30s

  postgres:
    image: postgres:17
    restart: unless-stopped
    environment:
      POSTGRES_USER: mafia
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?Set POSTGRES_PASSWORD in .env}
    volumes:
      - postgres:/var/lib/postgresql/data
    healthcheck:
      test: [CMD, pg_isready, --host=127.0.0.1, --username=mafia]
      interval: 5s

volumes:
  postgres:
