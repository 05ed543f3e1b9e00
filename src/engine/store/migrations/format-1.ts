export const FORMAT_1 = `
  CREATE TABLE settings (key TEXT PRIMARY KEY, value TEXT NOT NULL) STRICT;

  CREATE TABLE folders (
    path TEXT PRIMARY KEY,
    name TEXT NOT NULL,
    trusted INTEGER NOT NULL DEFAULT 0,
    opened_at TEXT NOT NULL
  ) STRICT;

  CREATE TABLE blobs (hash TEXT PRIMARY KEY, content BLOB NOT NULL) STRICT;

  CREATE TABLE revisions (
    id TEXT PRIMARY KEY,
    version TEXT,
    triggering TEXT NOT NULL,
    instructions TEXT NOT NULL,
    files TEXT NOT NULL
  ) STRICT;

  CREATE TABLE revision_files (
    revision_id TEXT NOT NULL REFERENCES revisions,
    path TEXT NOT NULL,
    executable INTEGER NOT NULL,
    hash TEXT NOT NULL REFERENCES blobs,
    PRIMARY KEY (revision_id, path)
  ) STRICT;

  -- folder is null for a run that was made on another machine. owner is the process that is sampling it.
  CREATE TABLE runs (
    id TEXT PRIMARY KEY,
    kind TEXT NOT NULL,
    skill_name TEXT NOT NULL,
    folder TEXT,
    agent TEXT NOT NULL,
    revision_id TEXT NOT NULL REFERENCES revisions,
    label TEXT,
    started_at TEXT NOT NULL,
    finished_at TEXT,
    current_case_id TEXT,
    plan TEXT NOT NULL,
    halts TEXT NOT NULL DEFAULT '[]',
    owner INTEGER
  ) STRICT;
  CREATE INDEX runs_by_skill ON runs (skill_name, started_at);

  CREATE TABLE run_cases (
    run_id TEXT NOT NULL REFERENCES runs,
    case_id TEXT NOT NULL,
    position INTEGER NOT NULL,
    snapshot TEXT NOT NULL,
    progress TEXT NOT NULL,
    PRIMARY KEY (run_id, case_id)
  ) STRICT;

  -- owner is the process that drives the attempt, so that a later one can close what a crash left open.
  CREATE TABLE attempts (
    id TEXT PRIMARY KEY,
    run_id TEXT NOT NULL,
    case_id TEXT NOT NULL,
    snapshot TEXT NOT NULL,
    revision_id TEXT NOT NULL REFERENCES revisions,
    agent TEXT NOT NULL,
    agent_version TEXT,
    model TEXT,
    effort TEXT,
    sample INTEGER,
    setup TEXT,
    purpose TEXT NOT NULL,
    mode TEXT NOT NULL,
    started_at TEXT NOT NULL,
    ended_at TEXT,
    owner INTEGER,
    draft TEXT,
    FOREIGN KEY (run_id, case_id) REFERENCES run_cases
  ) STRICT;
  CREATE INDEX attempts_by_run ON attempts (run_id, case_id);
  CREATE INDEX attempts_by_owner ON attempts (owner) WHERE owner IS NOT NULL;

  CREATE TABLE events (
    id INTEGER PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts,
    turn INTEGER NOT NULL,
    type TEXT NOT NULL,
    event TEXT NOT NULL
  ) STRICT;
  CREATE INDEX events_by_attempt ON events (attempt_id);

  -- channel is 'terminal' (with the size that it was drawn for) or 'raw' (the agent's structured output).
  CREATE TABLE attempt_output (
    id INTEGER PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts,
    channel TEXT NOT NULL,
    cols INTEGER,
    rows INTEGER,
    data TEXT NOT NULL
  ) STRICT;
  CREATE INDEX output_by_attempt ON attempt_output (attempt_id, channel);

  -- hash is null for a file of which only the name was kept. seed is what it held before the agent changed it.
  CREATE TABLE attempt_files (
    attempt_id TEXT NOT NULL REFERENCES attempts,
    path TEXT NOT NULL,
    kind TEXT NOT NULL,
    bytes INTEGER NOT NULL,
    hash TEXT REFERENCES blobs,
    seed TEXT,
    PRIMARY KEY (attempt_id, path)
  ) STRICT;

  CREATE TABLE reviews (
    id TEXT PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts,
    verdict TEXT NOT NULL CHECK (verdict IN ('pass', 'fail', 'blocked')),
    score INTEGER CHECK (score BETWEEN 1 AND 5),
    note TEXT NOT NULL,
    ticks TEXT NOT NULL,
    scoring TEXT,
    suggested TEXT,
    tester TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX reviews_by_attempt ON reviews (attempt_id);
  CREATE TRIGGER reviews_are_append_only BEFORE UPDATE ON reviews
    BEGIN SELECT RAISE(ABORT, 'A review is never changed'); END;

  -- A blind choice between two attempts, as they were shown. winner_id is null for a tie.
  -- After an import, one of the two may be in a run that is not here yet.
  CREATE TABLE preferences (
    id TEXT PRIMARY KEY,
    left_id TEXT NOT NULL,
    right_id TEXT NOT NULL,
    winner_id TEXT CHECK (winner_id IN (left_id, right_id)),
    tester TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;

  -- Apart from reviews, so that no figure can take a model's score for a tester's.
  CREATE TABLE model_scorings (
    id TEXT PRIMARY KEY,
    attempt_id TEXT NOT NULL REFERENCES attempts,
    scoring TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE INDEX model_scorings_by_attempt ON model_scorings (attempt_id);

  CREATE TABLE sign_offs (
    id TEXT PRIMARY KEY,
    skill_name TEXT NOT NULL,
    folder TEXT,
    revision_id TEXT NOT NULL REFERENCES revisions,
    tester TEXT NOT NULL,
    note TEXT NOT NULL,
    waivers TEXT NOT NULL,
    created_at TEXT NOT NULL
  ) STRICT;
  CREATE TRIGGER sign_offs_are_append_only BEFORE UPDATE ON sign_offs
    BEGIN SELECT RAISE(ABORT, 'A sign-off is never changed'); END;

  -- The last results of a folder's script tests. key is a hash of the files that they ran on.
  CREATE TABLE script_reports (folder TEXT PRIMARY KEY, key TEXT NOT NULL, report TEXT NOT NULL) STRICT;

  -- A cache. Any row can be deleted, and is made again from the evidence.
  CREATE TABLE digests (
    run_id TEXT NOT NULL,
    part TEXT NOT NULL,
    version TEXT NOT NULL,
    value TEXT NOT NULL,
    PRIMARY KEY (run_id, part)
  ) STRICT;
  CREATE TRIGGER digest_after_run AFTER UPDATE ON runs
    BEGIN DELETE FROM digests WHERE run_id = NEW.id; END;
  CREATE TRIGGER digest_after_new_case AFTER INSERT ON run_cases
    BEGIN DELETE FROM digests WHERE run_id = NEW.run_id; END;
  CREATE TRIGGER digest_after_case AFTER UPDATE ON run_cases
    BEGIN DELETE FROM digests WHERE run_id = NEW.run_id; END;
  CREATE TRIGGER digest_after_new_attempt AFTER INSERT ON attempts
    BEGIN DELETE FROM digests WHERE run_id = NEW.run_id; END;
  CREATE TRIGGER digest_after_attempt AFTER UPDATE OF ended_at ON attempts
    BEGIN DELETE FROM digests WHERE run_id = NEW.run_id; END;
  CREATE TRIGGER digest_after_event AFTER INSERT ON events
    BEGIN DELETE FROM digests WHERE run_id = (SELECT run_id FROM attempts WHERE id = NEW.attempt_id); END;
  CREATE TRIGGER digest_after_review AFTER INSERT ON reviews
    BEGIN DELETE FROM digests WHERE run_id = (SELECT run_id FROM attempts WHERE id = NEW.attempt_id); END;

  -- Deleting a blob or a revision looks for what still uses it.
  CREATE INDEX attempt_files_by_hash ON attempt_files (hash);
  CREATE INDEX revision_files_by_hash ON revision_files (hash);
  CREATE INDEX attempts_by_revision ON attempts (revision_id);
  `
