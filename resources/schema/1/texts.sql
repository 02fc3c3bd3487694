-- A source's documents, aliases and word lists, in parts of a few megabytes. See DocumentStore.cpp.
CREATE TABLE source_texts (
    source INTEGER NOT NULL REFERENCES sources ON DELETE CASCADE,
    part INTEGER NOT NULL,
    entries INTEGER NOT NULL,
    content BLOB NOT NULL,
    PRIMARY KEY (source, part)
) STRICT;
