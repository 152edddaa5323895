# From the repository's root: docker build -f deploy/Dockerfile -t truedrift .
FROM rust:1.95-bookworm AS build
WORKDIR /src
COPY . .
RUN cargo build --release --locked --bin truedrift

FROM gcr.io/distroless/cc-debian12:nonroot
COPY --from=build /src/target/release/truedrift /truedrift
ENTRYPOINT ["/truedrift"]
