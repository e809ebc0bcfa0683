FROM golang:1.26.8-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN --mount=type=cache,target=/go/pkg/mod go mod download
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -trimpath -ldflags=-s -o /lore ./cmd/lore

FROM alpine:3.23.3
# New volumes take the owner and mode of these folders.
RUN adduser -D -u 10001 lore && install -d -o lore -g lore -m 700 /data /cache
COPY --from=build /lore /usr/local/bin/lore
USER 10001
# /data holds the admin key and any embedded store. /cache holds the model, which the first start downloads.
ENV LORE_DIR=/data XDG_CACHE_HOME=/cache LORE_LISTEN=0.0.0.0:7077
VOLUME ["/data", "/cache"]
EXPOSE 7077
ENTRYPOINT ["lore"]
CMD ["serve"]
