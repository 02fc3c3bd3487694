-- docs/files.md gives the layout of the JSON and the blobs.
CREATE TABLE runs (
    id INTEGER PRIMARY KEY AUTOINCREMENT,
    name TEXT NOT NULL,
    threshold REAL NOT NULL,
    importance TEXT NOT NULL,
    summary TEXT NOT NULL
) STRICT;

CREATE TABLE run_predictions (
    run INTEGER PRIMARY KEY REFERENCES runs ON DELETE CASCADE,
    content BLOB NOT NULL
) STRICT;

-- Fold -1 is the model fitted on every labelled row.
CREATE TABLE run_models (
    run INTEGER NOT NULL REFERENCES runs ON DELETE CASCADE,
    fold INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (run, fold)
) STRICT;
