# daybit with a Redis of its own. docs/operating/containers.md says how to run it.

# The binary links to the C library, so RUNTIME_IMAGE's must be no older than RUST_IMAGE's.
ARG RUST_IMAGE=rust:1.96-slim-trixie
ARG RUNTIME_IMAGE=debian:trixie-slim

# `--build-context build=FOLDER` skips this stage, and takes FOLDER/daybit instead.
FROM ${RUST_IMAGE} AS build
RUN rustup target add wasm32-unknown-unknown
WORKDIR /source
COPY . .
RUN cargo build --release --locked \
    && mv target/release/daybit /daybit \
    && rm -r target

FROM ${RUNTIME_IMAGE}
# The configuration is empty until one is mounted. /backups is there to mount a second volume on.
RUN apt-get update \
    && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
        ca-certificates redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && groupadd --gid 10001 daybit \
    && useradd --uid 10001 --gid daybit --home-dir /data --shell /usr/sbin/nologin daybit \
    && install --directory --owner daybit --group daybit --mode 700 /data /backups \
    && install -D --mode 644 /dev/null /etc/daybit/daybit.toml
COPY LICENSE docs/LICENSE-CLDR server/package/daybit.toml /usr/share/doc/daybit/
COPY --from=build /daybit /usr/local/bin/

# Variables rather than flags, so that the commands run by `docker exec` get them too.
ENV DAYBIT_LISTEN=0.0.0.0:3000 \
    DAYBIT_DATA_DIR=/data \
    DAYBIT_CONFIG=/etc/daybit/daybit.toml
# By number, so that Kubernetes can tell that it is not root.
USER 10001:10001
VOLUME /data
EXPOSE 3000
# Nothing listens until an upgrade has ended, which takes minutes with many users.
HEALTHCHECK --interval=10s --timeout=10s --start-period=10m CMD ["daybit", "health"]
ENTRYPOINT ["daybit"]
CMD ["serve"]
