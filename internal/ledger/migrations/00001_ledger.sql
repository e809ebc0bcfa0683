-- One schema for SQLite and Postgres. Keyed hashes are 63-bit integers, and they are all that outlives a forget.
-- "recorded" and other BIGINT times are Unix microseconds. Times that keep their offset are RFC 3339 text.

-- +goose Up
CREATE TABLE settings (
    name  TEXT PRIMARY KEY,
    value TEXT NOT NULL
);

CREATE TABLE spaces (
    name           TEXT PRIMARY KEY,
    retention_days BIGINT NOT NULL DEFAULT 0,
    llm_input      BIGINT NOT NULL DEFAULT 0,
    llm_output     BIGINT NOT NULL DEFAULT 0
);

CREATE TABLE agents (
    space    TEXT NOT NULL,
    id       TEXT NOT NULL,
    teams    TEXT NOT NULL,
    role     TEXT NOT NULL,
    usr      TEXT NOT NULL,
    key_hash TEXT NOT NULL UNIQUE,
    PRIMARY KEY (space, id)
);

CREATE TABLE policies (
    space  TEXT NOT NULL,
    name   TEXT NOT NULL,
    policy TEXT NOT NULL,
    PRIMARY KEY (space, name)
);

-- A memory is one user's, or nobody's, in one space. Every write to it locks this row and takes its next positions.
CREATE TABLE memories (
    id       BIGINT PRIMARY KEY,
    space    TEXT NOT NULL,
    usr      TEXT,                      -- NULL once forgotten
    position BIGINT NOT NULL DEFAULT 0,
    epoch    BIGINT NOT NULL DEFAULT 0, -- rises when rows change in place, so that caches start again
    clock    BIGINT NOT NULL DEFAULT 0, -- the time of the last write
    erased   BIGINT NOT NULL DEFAULT 0  -- the time of the last erasure, until the indexes have had their second check
);
CREATE INDEX memories_by_space ON memories (space, usr);
CREATE INDEX memories_erased ON memories (erased) WHERE erased > 0;

CREATE TABLE sessions (
    memory BIGINT NOT NULL,
    id     BIGINT NOT NULL,
    name   TEXT NOT NULL,
    bytes  BIGINT NOT NULL,
    PRIMARY KEY (memory, id)
);

CREATE TABLE turns (
    memory   BIGINT NOT NULL,
    pos      BIGINT NOT NULL,
    session  BIGINT NOT NULL,
    handle   BIGINT NOT NULL, -- of its id
    digest   BIGINT NOT NULL, -- of its text
    recorded BIGINT NOT NULL,
    author   TEXT NOT NULL,
    scope    TEXT NOT NULL,
    id       TEXT NOT NULL,
    role     TEXT NOT NULL,
    name     TEXT NOT NULL,
    at       TEXT NOT NULL,
    text     TEXT NOT NULL,   -- empty once forgotten
    PRIMARY KEY (memory, pos),
    UNIQUE (memory, session, handle)
);

CREATE TABLE statements (
    memory      BIGINT NOT NULL,
    pos         BIGINT NOT NULL,
    slot        BIGINT NOT NULL,
    same        BIGINT NOT NULL,
    turn        BIGINT NOT NULL,
    span_start  BIGINT NOT NULL,
    span_end    BIGINT NOT NULL,
    recorded    BIGINT NOT NULL,
    author      TEXT NOT NULL,
    scope       TEXT NOT NULL,
    id          TEXT NOT NULL,
    kind        TEXT NOT NULL,
    keyed       BOOLEAN NOT NULL,
    review      BOOLEAN NOT NULL,
    valid_from  TEXT NOT NULL,
    happened_at TEXT NOT NULL,
    subject     TEXT NOT NULL,
    attribute   TEXT NOT NULL,
    value       TEXT NOT NULL,
    sense       TEXT NOT NULL,
    entities    TEXT NOT NULL,
    text        TEXT NOT NULL, -- empty once forgotten
    PRIMARY KEY (memory, pos),
    UNIQUE (memory, id)
);
CREATE INDEX statements_by_id ON statements (id); -- for doors whose clients name a fact but not its user

CREATE TABLE events (
    memory        BIGINT NOT NULL,
    pos           BIGINT NOT NULL,
    kind          TEXT NOT NULL,
    target_memory BIGINT NOT NULL,
    target_pos    BIGINT NOT NULL,
    other_memory  BIGINT NOT NULL,
    other_pos     BIGINT NOT NULL,
    reason        TEXT NOT NULL,
    recorded      BIGINT NOT NULL,
    PRIMARY KEY (memory, pos)
);

CREATE TABLE notes (
    memory     BIGINT NOT NULL,
    pos        BIGINT NOT NULL,
    session    BIGINT NOT NULL,
    first_turn BIGINT NOT NULL,
    last_turn  BIGINT NOT NULL,
    priority   BIGINT NOT NULL,
    generation BIGINT NOT NULL,
    recorded   BIGINT NOT NULL,
    author     TEXT NOT NULL,
    scope      TEXT NOT NULL,
    id         TEXT NOT NULL,
    at         TEXT NOT NULL,
    text       TEXT NOT NULL,
    PRIMARY KEY (memory, pos)
);

-- One row for each step that an item still needs. It is written with the item, so no crash can lose the work.
CREATE TABLE backlog (
    memory  BIGINT NOT NULL,
    session BIGINT NOT NULL,
    step    TEXT NOT NULL,
    pos     BIGINT NOT NULL,
    origin  BIGINT NOT NULL, -- the turn that the item came from, or the item itself
    space   TEXT NOT NULL,
    queued  BIGINT NOT NULL,
    failed  BOOLEAN NOT NULL DEFAULT FALSE,
    cause   TEXT NOT NULL DEFAULT '',
    PRIMARY KEY (memory, session, step, pos)
);
CREATE INDEX backlog_by_space ON backlog (space, failed);

-- What each request_id did, as references.
CREATE TABLE requests (
    memory BIGINT NOT NULL,
    handle BIGINT NOT NULL,
    digest BIGINT NOT NULL,
    at     BIGINT NOT NULL,
    memo   TEXT NOT NULL,
    PRIMARY KEY (memory, handle)
);

CREATE TABLE receipts (
    space     TEXT NOT NULL,
    id        TEXT NOT NULL, -- sorts by time
    memory    BIGINT NOT NULL,
    at        BIGINT NOT NULL,
    operation TEXT NOT NULL,
    agent     TEXT NOT NULL,
    usr       TEXT NOT NULL,
    session   TEXT NOT NULL,
    query     TEXT NOT NULL,
    shown     TEXT NOT NULL,
    PRIMARY KEY (space, id)
);
CREATE INDEX receipts_by_memory ON receipts (memory, id);

-- What each agent holds. It outlasts receipts, since corrections depend on it.
CREATE TABLE showings (
    memory      BIGINT NOT NULL, -- the one that the read was made for
    agent       TEXT NOT NULL,
    session     TEXT NOT NULL,
    item_memory BIGINT NOT NULL,
    item_pos    BIGINT NOT NULL,
    usr         TEXT NOT NULL,
    at          BIGINT NOT NULL,
    receipt     TEXT NOT NULL,
    checked     BOOLEAN NOT NULL DEFAULT FALSE, -- known to need no correction, until a later change
    told        BIGINT NOT NULL DEFAULT 0,      -- when its reader was given a correction of it
    PRIMARY KEY (memory, agent, session, item_memory, item_pos)
);
CREATE INDEX showings_by_item ON showings (item_memory, item_pos);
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

CREATE TABLE acts (
    space  TEXT NOT NULL,
    id     TEXT NOT NULL, -- sorts by time
    at     BIGINT NOT NULL,
    agent  TEXT NOT NULL,
    action TEXT NOT NULL,
    detail TEXT NOT NULL,
    PRIMARY KEY (space, id)
);

-- Temporal runs whose history holds text, so that a forget can delete them.
CREATE TABLE runs (
    space    TEXT NOT NULL,
    memory   BIGINT NOT NULL,
    run      TEXT NOT NULL,
    workflow TEXT NOT NULL,
    at       BIGINT NOT NULL,
    PRIMARY KEY (space, memory, run)
);

-- Forgets that have been ordered and are not yet done in every store.
CREATE TABLE erasures (
    id   TEXT PRIMARY KEY,
    at   BIGINT NOT NULL,
    plan TEXT NOT NULL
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

-- What has been imported from files, as hashes. An edition counts the versions of a file.
CREATE TABLE imported_files (
    memory  BIGINT NOT NULL,
    source  BIGINT NOT NULL,
    version BIGINT NOT NULL,
    edition BIGINT NOT NULL,
    PRIMARY KEY (memory, source)
);

CREATE TABLE imported_facts (
    memory   BIGINT NOT NULL,
    source   BIGINT NOT NULL,
    digest   BIGINT NOT NULL, -- of its file, and all that was given with it
    handle   BIGINT NOT NULL, -- of what it says
    importer BIGINT NOT NULL, -- of its author; 0 if its audience is the whole space
    edition  BIGINT NOT NULL, -- the last that had it
    pos      BIGINT NOT NULL, -- of its latest statement
    PRIMARY KEY (memory, digest)
);
CREATE INDEX imported_facts_by_source ON imported_facts (memory, source);
CREATE INDEX imported_facts_by_handle ON imported_facts (memory, handle, pos);
