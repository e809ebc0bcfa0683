-- +goose Up
-- Folder and name are bytes, so that both databases order them alike whatever their collation.
CREATE TABLE documents (
    memory   BIGINT NOT NULL,
    pos      BIGINT NOT NULL, -- of its first write
    folder   BYTEA NOT NULL,  -- the shelf and each label of the path, each followed by NUL
    name     BYTEA NOT NULL,  -- its key
    session  TEXT NOT NULL,
    author   TEXT NOT NULL,
    scope    TEXT NOT NULL,
    created  BIGINT NOT NULL,
    updated  BIGINT NOT NULL,
    ttl      BIGINT NOT NULL, -- microseconds; 0 is for ever
    expires  BIGINT NOT NULL, -- 0 is never
    links    TEXT NOT NULL,
    value    TEXT NOT NULL,
    texts    TEXT NOT NULL,
    embedder TEXT NOT NULL,   -- the model that made the vectors of texts; empty if none has
    vectors  BYTEA,
    data     BYTEA,
    PRIMARY KEY (memory, pos),
    UNIQUE (memory, folder, name)
);
-- Every row meets the condition. It keeps Postgres, while its statistics are stale, from reading a whole folder to find one name.
CREATE INDEX documents_in_order ON documents (memory, folder, pos) WHERE pos > 0;
CREATE INDEX documents_by_expiry ON documents (expires) WHERE expires > 0;

-- For doors whose clients name a fact but not its user.
CREATE INDEX statements_by_id ON statements (id);
