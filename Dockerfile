FROM rust:1.95-bookworm AS build
WORKDIR /build
# `.dockerignore` lists what the build needs.
COPY . .
RUN cargo build --release --locked --bin synonymy

FROM debian:bookworm-slim
RUN useradd --uid 10001 --user-group --no-create-home --shell /usr/sbin/nologin synonymy \
    && install --directory --owner synonymy --group synonymy /data
COPY --from=build /build/target/release/synonymy /usr/local/bin/
COPY LICENSE-APACHE LICENSE-MIT NOTICE.md data/WORDNET-LICENSE /usr/share/doc/synonymy/
USER 10001:10001
# This address needs a key: without SYNONYMY_API_KEY the server refuses to start.
ENV SYNONYMY_DATA=/data SYNONYMY_LISTEN=0.0.0.0:7878
VOLUME /data
EXPOSE 7878
HEALTHCHECK --start-period=2m CMD ["synonymy", "health", "--url", "http://127.0.0.1:7878"]
ENTRYPOINT ["synonymy"]
CMD ["serve"]
