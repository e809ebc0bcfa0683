-- +goose Up
-- A showing is checked once it is known to need no correction. From then on only a later change can make it need one.
ALTER TABLE showings ADD COLUMN checked BOOLEAN NOT NULL DEFAULT FALSE;
-- When its reader was given a correction of it, or 0.
ALTER TABLE showings ADD COLUMN told BIGINT NOT NULL DEFAULT 0;
CREATE INDEX showings_unchecked ON showings (memory, agent, session, checked) WHERE checked = FALSE;
CREATE INDEX showings_told ON showings (memory, agent, session, told) WHERE told > 0;

-- How far each reader's checked showings have been compared with the writes to the two memories that it sees.
CREATE TABLE checkups (
    memory     BIGINT NOT NULL,
    reader     BIGINT NOT NULL, -- a hash of agent and session
    revision   BIGINT NOT NULL,
    sight      BIGINT NOT NULL, -- a hash of what decides which items it may see
    shared_pos BIGINT NOT NULL,
    own_pos    BIGINT NOT NULL,
    PRIMARY KEY (memory, reader)
);

-- Boards, summaries, beliefs, outcomes, and the tallies that are learned from outcomes.
CREATE TABLE team_entries (
    memory  BIGINT NOT NULL,
    id      TEXT NOT NULL,
    pos     BIGINT NOT NULL,
    kind    TEXT NOT NULL,
    topic   TEXT NOT NULL,
    author  TEXT NOT NULL,
    session TEXT NOT NULL,
    at      BIGINT NOT NULL,
    body    TEXT NOT NULL,
    PRIMARY KEY (memory, id)
);
CREATE INDEX team_entries_by_topic ON team_entries (memory, kind, topic, pos);

-- What outcomes have made of an item's weight, for the reads of one memory.
CREATE TABLE weights (
    memory      BIGINT NOT NULL,
    item_pos    BIGINT NOT NULL,
    item_memory BIGINT NOT NULL,
    points      BIGINT NOT NULL,
    PRIMARY KEY (memory, item_pos, item_memory)
);

-- Workflows that want a signal when a reader of a memory goes stale, and the positions up to which they have been told.
CREATE TABLE watches (
    memory     BIGINT NOT NULL,
    workflow   TEXT NOT NULL,
    shared     BIGINT NOT NULL, -- the memory that the whole space shares
    space      TEXT NOT NULL,
    usr        TEXT NOT NULL,
    watch      TEXT NOT NULL,
    shared_pos BIGINT NOT NULL,
    own_pos    BIGINT NOT NULL,
    PRIMARY KEY (memory, workflow)
);

-- The positions up to which each memory has been consolidated.
CREATE TABLE nights (
    memory  BIGINT PRIMARY KEY,
    learned BIGINT NOT NULL DEFAULT 0,
    merged  BIGINT NOT NULL DEFAULT 0
);
