-- +goose Up
CREATE TABLE vector_indexes (
    id         INTEGER PRIMARY KEY,
    model      TEXT NOT NULL UNIQUE,
    dimensions INTEGER NOT NULL
);

CREATE TABLE vector_points (
    index_id  INTEGER NOT NULL,
    memory    INTEGER NOT NULL,
    pos       INTEGER NOT NULL,
    kind      TEXT NOT NULL,
    label     TEXT NOT NULL,
    embedding BLOB NOT NULL, -- One signed byte a dimension. Only its direction counts.
    PRIMARY KEY (index_id, memory, pos)
);
