version: "2"
run:
  timeout: 14m
linters:
  default: standard
  enable: [bodyclose, copyloopvar, depguard, errorlint, gocritic, misspell, nilerr, nolintlint, revive, rowserrcheck, testifylint, unconvert, unparam]
  exclusions:
    presets: [std-error-handling]
  settings:
    depguard:
      rules:
        schemas-use-the-standard-library-only:
          files: ["**/schemas/*.go", "!$test"]
          list-mode: strict
          allow: [$gostd]
        rules-do-no-io:
          files: ["**/internal/{access,dates,extract,item,notes,rank,secrets,team,terms,timeline,tokens}/**", "!$test"]
          deny:
            - {pkg: database/sql, desc: rules do no I/O}
            - {pkg: net/http, desc: rules do no I/O}
            - {pkg: go.temporal.io, desc: rules know nothing of Temporal}
            - {pkg: github.com/lore/lore/internal/ledger, desc: imports point inward}
            - {pkg: github.com/lore/lore/internal/memory, desc: imports point inward}
        operations-know-no-door:
          files: ["**/internal/{memory,ledger}/**", "!$test"]
          deny:
            - {pkg: go.temporal.io, desc: operations reach Temporal through an interface}
            - {pkg: github.com/lore/lore/internal/doors, desc: imports point inward}
        workflows-and-starter-stay-light:
          files: ["**/workflows/*.go", "**/starter/*.go", "!$test"]
          deny:
            - {pkg: github.com/lore/lore/internal, desc: they know only names and payloads}
            - {pkg: github.com/lore/lore/activities, desc: activities are called by name}
        only-worker-names-an-adapter:
          files: ["$all", "!**/worker/*.go", "!$test"]
          deny:
            - {pkg: github.com/lore/lore/internal/vectors/local, desc: only worker names an adapter}
            - {pkg: github.com/lore/lore/internal/vectors/qdrant, desc: only worker names an adapter}
            - {pkg: github.com/lore/lore/internal/vectors/pgvector, desc: only worker names an adapter}
            - {pkg: github.com/lore/lore/internal/graph/sqlgraph, desc: only worker names an adapter}
            - {pkg: github.com/lore/lore/internal/graph/neo4j, desc: only worker names an adapter}
            - {pkg: github.com/lore/lore/internal/model/openai, desc: only worker names an adapter}
        qdrant-stays-in-its-adapter:
          files: ["$all", "!**/internal/vectors/qdrant/**", "!$test"]
          deny: [{pkg: github.com/qdrant, desc: a vendor's SDK stays in its adapter}]
        neo4j-stays-in-its-adapter:
          files: ["$all", "!**/internal/graph/neo4j/**", "!$test"]
          deny: [{pkg: github.com/neo4j, desc: a vendor's SDK stays in its adapter}]
        openai-stays-in-its-adapter:
          files: ["$all", "!**/internal/model/openai/**"]
          deny: [{pkg: github.com/openai, desc: a vendor's SDK stays in its adapter}]
        the-temporal-server-stays-in-devserver:
          files: ["$all", "!**/internal/devserver/**"]
          deny: [{pkg: go.temporal.io/server, desc: a vendor's SDK stays in its adapter}]
formatters:
  enable: [gofmt, goimports]
