# From the checkout's root: docker build -f scripts/deploy/Dockerfile -t waymark:0.2.0 .
#   docker run --read-only --stop-timeout 35 -p 127.0.0.1:5000:5000 -v /srv/waymark:/srv/waymark:ro \
#     -e WAYMARK_TRAFFIC_FILE=/srv/waymark/live.csv -e WAYMARK_SAVE_TRAFFIC=false waymark:0.2.0
# Mount the folder and not its files, or the container will not see them replaced.

FROM debian:12-slim AS build
SHELL ["/bin/bash", "-euo", "pipefail", "-c"]
WORKDIR /source
COPY scripts/common.sh scripts/
RUN source scripts/common.sh && install_packages "${build_packages[@]}"
COPY . .
RUN source scripts/common.sh && build build waymark -DWAYMARK_BUILD_TESTS=OFF

FROM debian:12-slim
RUN apt-get update \
    && apt-get install -y --no-install-recommends \
        libboost-iostreams1.74.0 libbz2-1.0 libcctz2 tzdata libcpp-httplib0.11 libexpat1 libfmt9 libhwy1 libicu72 liblz4-1 \
        libprometheus-cpp-core1.0 librocksdb7.8 libtbb12 libtomlplusplus3 libxxhash0 zlib1g \
    && rm -rf /var/lib/apt/lists/*
COPY --from=build /source/build/waymark /usr/local/bin/
# Fails the build if a library is missing.
RUN ["waymark", "--version"]
USER 65532:65532
ENV WAYMARK_HOST=0.0.0.0
EXPOSE 5000
ENTRYPOINT ["waymark"]
CMD ["serve", "/srv/waymark/current"]
