FROM node:22-trixie-slim AS node

FROM rust:1-trixie AS build
COPY --from=node /usr/local /usr/local
WORKDIR /source
COPY . .
RUN cargo xtask install --root /out

FROM debian:trixie-slim
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --create-home --home-dir /data room
COPY --from=build /out/bin/kimi-room /usr/local/bin/kimi-room
USER room
WORKDIR /data
ENV KIMI_DATA=/data/kimi-room
VOLUME /data
EXPOSE 3000
ENTRYPOINT ["kimi-room"]
CMD ["serve", "--addr", "0.0.0.0:3000"]
