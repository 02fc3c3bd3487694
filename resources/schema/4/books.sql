-- docs/files.md gives the layout of the blobs. Both are empty for a source of an earlier format.
ALTER TABLE sources ADD COLUMN details BLOB NOT NULL DEFAULT x'';
ALTER TABLE sources ADD COLUMN client_lines BLOB NOT NULL DEFAULT x'';
-- How often the source was edited, so that a second window can tell.
ALTER TABLE sources ADD COLUMN edits INTEGER NOT NULL DEFAULT 0;
-- Storing the defaults in each row keeps its checksum the same however SQLite reads it.
UPDATE sources SET edits = 0;

CREATE TABLE company_links (
    position INTEGER PRIMARY KEY,
    kind INTEGER NOT NULL,
    name TEXT NOT NULL,
    other TEXT NOT NULL
) STRICT;
