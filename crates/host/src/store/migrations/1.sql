-- Keys are 64 hexadecimal digits, and dates are seconds since 1970.
CREATE TABLE profiles (
    key        TEXT PRIMARY KEY,
    name       TEXT NOT NULL,
    first_seen INTEGER NOT NULL,
    last_seen  INTEGER NOT NULL,
    played_ms  INTEGER NOT NULL,
    kills      INTEGER NOT NULL,
    deaths     INTEGER NOT NULL,
    captures   INTEGER NOT NULL
) STRICT, WITHOUT ROWID;

CREATE TABLE bans (
    target  TEXT PRIMARY KEY, -- a key, an IPv4 address or an IPv6 /64
    key     TEXT,             -- of the player whose address it is
    name    TEXT,
    reason  TEXT,
    since   INTEGER NOT NULL,
    until   INTEGER,          -- NULL is for ever
    strikes INTEGER NOT NULL  -- 0 if an admin made it, or else which automatic ban of this target it is
) STRICT, WITHOUT ROWID;
