-- The world of planets, if there is one: its charter, citizens, plots, buildings and loot.
CREATE TABLE records (
    kind     INTEGER NOT NULL,
    id       INTEGER NOT NULL,
    bytes    BLOB NOT NULL,
    checksum INTEGER NOT NULL, -- of the other three, so that a store or a backup is checked without loading its world
    PRIMARY KEY (kind, id)
) STRICT;
