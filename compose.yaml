# Several daybit servers on Redis and PostgreSQL, behind a proxy.
# docs/operating/containers.md says how to run it.
name: daybit

services:
  daybit:
    build: .
    deploy:
      replicas: 2
    environment:
      DAYBIT_API_KEY: ${DAYBIT_API_KEY:?make one with openssl rand -hex 32}
      DAYBIT_SECRET: ${DAYBIT_SECRET:?make one with openssl rand -hex 32}
      DAYBIT_PUBLIC_URL: ${DAYBIT_PUBLIC_URL:-http://127.0.0.1:3000}
      DAYBIT_REDIS_URL: redis://redis
      DAYBIT_DATABASE_URL: postgres://daybit:${POSTGRES_PASSWORD:?make one with openssl rand -hex 32}@postgres/daybit
      DAYBIT_BACKUP_DIR: /backups
    volumes:
      # A folder, because a mounted file is not replaced when an editor saves it.
      - ./server/container/daybit:/etc/daybit:ro
      # The log of erasures, which a restored database needs.
      - backups:/backups
    depends_on: [redis, postgres]
    restart: unless-stopped
    # daybit gives the requests in flight 20 seconds.
    stop_grace_period: 30s

  proxy:
    image: caddy:2-alpine
    volumes: ["./server/container/caddy:/etc/caddy:ro"]
    ports: ["127.0.0.1:3000:3000"]
    depends_on:
      daybit:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # Redis writes no file, because one would keep the names of erased users. But release 0.2 kept
    # its data in a log, which the upgrade reads, and Redis loads that only with --appendonly.
    command:
      - sh
      - -c
      - |
        if [ -d appendonlydir ]; then log=yes; else log=no; fi
        exec docker-entrypoint.sh redis-server --save '' --appendonly $$log
    volumes: ["redis:/data"]
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: daybit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped

volumes:
  backups:
  redis:
  postgres:
