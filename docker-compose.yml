name: tickwright

services:
  bot:
    build: .
    env_file:
      - path: .env
        required: false
    volumes:
      - data:/home/tickwright/data
    user: "10001"
    init: true
    restart: unless-stopped
    # The bot gives answers under way 20 seconds to finish.
    stop_grace_period: 30s
    healthcheck:
      test: [CMD, tickwright, health]
      interval: 60s
      timeout: 20s
      start_period: 120s
    logging:
      driver: local
    depends_on:
      db:
        condition: service_healthy
        required: false

  # Only with `--profile postgres`, and DATABASE_URL and POSTGRES_PASSWORD in .env.
  db:
    profiles: [postgres]
    image: postgres:15
    environment:
      POSTGRES_USER: tickwright
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:-}
    volumes:
      - postgres:/var/lib/postgresql/data
    restart: unless-stopped
    healthcheck:
      test: [CMD, pg_isready, --host, 127.0.0.1, --username, tickwright]
      interval: 5s
      retries: 24

volumes:
  data:
  postgres:
