-- For each other table, the sum of its rows' hashes. See Checksums.h.
CREATE TABLE checksums (
    name TEXT PRIMARY KEY,
    checksum INTEGER NOT NULL
) STRICT;
