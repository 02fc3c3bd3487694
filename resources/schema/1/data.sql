-- docs/project-data.md gives the layout of the blobs.
CREATE TABLE sources (
    position INTEGER PRIMARY KEY,
    name TEXT NOT NULL,
    kind INTEGER NOT NULL,
    sha256 TEXT NOT NULL,
    imported_at TEXT NOT NULL,
    scale REAL NOT NULL,
    is_scale_confirmed INTEGER NOT NULL,
    has_years_from_ends INTEGER NOT NULL,
    are_others_clean INTEGER NOT NULL,
    rows BLOB NOT NULL
) STRICT;

CREATE TABLE source_columns (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    position INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    id TEXT NOT NULL,
    statement INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (source, position)
) STRICT;

CREATE TABLE corrections (
    position INTEGER PRIMARY KEY,
    company TEXT NOT NULL,
    year INTEGER NOT NULL,
    kind INTEGER NOT NULL,
    id TEXT NOT NULL,
    value REAL,
    is_withdrawal INTEGER NOT NULL,
    value_before REAL,
    reason TEXT NOT NULL,
    made_at TEXT NOT NULL
) STRICT;

CREATE TABLE remembered_roles (
    client TEXT NOT NULL,
    caption TEXT NOT NULL,
    role TEXT NOT NULL,
    PRIMARY KEY (client, caption)
) STRICT;
