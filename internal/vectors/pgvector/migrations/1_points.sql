-- +goose Up
CREATE EXTENSION IF NOT EXISTS vector;

CREATE TABLE vector_indexes (
    id         integer GENERATED ALWAYS AS IDENTITY PRIMARY KEY,
    model      text NOT NULL UNIQUE,
    dimensions integer NOT NULL
);

CREATE TABLE vector_points (
    index_id  integer NOT NULL,
    memory    bigint NOT NULL,
    pos       bigint NOT NULL,
    kind      text NOT NULL,
    label     text NOT NULL,
    embedding halfvec NOT NULL,
    PRIMARY KEY (index_id, memory, pos)
);

-- Kept in the row, so that a search makes no second lookup for each vector.
ALTER TABLE vector_points ALTER embedding SET STORAGE MAIN;
