-- Planning, findings and work-paper covers as JSON, by a key that survives respelling the company's name.
CREATE TABLE engagements (
    company TEXT PRIMARY KEY,
    content BLOB NOT NULL
) STRICT;

CREATE TABLE formulas (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    name TEXT NOT NULL,
    formula TEXT NOT NULL,
    explanation TEXT NOT NULL,
    concern TEXT NOT NULL,
    unit TEXT NOT NULL
) STRICT;
