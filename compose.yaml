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
    configs:
      - source: daybit
        target: /etc/daybit/daybit.toml
    depends_on: [redis, postgres]
    restart: unless-stopped
    # daybit gives the requests in flight 20 seconds.
    stop_grace_period: 30s

  proxy:
    image: caddy:2-alpine
    configs:
      - source: proxy
        target: /etc/caddy/Caddyfile
    ports: ["127.0.0.1:3000:3000"]
    depends_on:
      daybit:
        condition: service_healthy
    restart: unless-stopped

  redis:
    image: redis:8-alpine
    # daybit needs no log. But release 0.2 kept its data in one, which the upgrade reads, and Redis
    # loads it only with this option.
    command: redis-server --appendonly yes
    volumes: ["redis:/data"]
    restart: unless-stopped

  postgres:
    image: postgres:17-alpine
    environment:
      POSTGRES_USER: daybit
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD}
    volumes: ["postgres:/var/lib/postgresql/data"]
    restart: unless-stopped

configs:
  daybit:
    content: |
      # Only the proxy can reach the servers. Its address is from one of Docker's own ranges.
      trusted_proxies = ["10.0.0.0/8", "172.16.0.0/12", "192.168.0.0/16"]
  proxy:
    content: |
      {
        # Keeps the visitor's address, which the proxy that does TLS in front of this one passes on.
        servers {
          trusted_proxies static private_ranges
        }
      }
      :3000 {
        encode gzip
        reverse_proxy {
          dynamic a {
            name daybit
            port 3000
            refresh 5s
          }
          lb_try_duration 5s
        }
      }

volumes:
  redis:
  postgres:
