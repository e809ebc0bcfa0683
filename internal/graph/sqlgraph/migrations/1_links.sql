-- +goose Up
CREATE TABLE graph_statements (
    memory BIGINT NOT NULL,
    pos    BIGINT NOT NULL,
    PRIMARY KEY (memory, pos)
);

-- An entity is no more than the links that have its key. Its name is in the ledger.
CREATE TABLE graph_links (
    memory BIGINT NOT NULL,
    pos    BIGINT NOT NULL,
    entity TEXT NOT NULL,
    label  TEXT NOT NULL,
    PRIMARY KEY (memory, pos, entity)
);

CREATE INDEX graph_links_by_entity ON graph_links (memory, entity, pos, label);
