-- A pilot's record in rated duels. The first four are NULL until it has fought one.
ALTER TABLE profiles ADD COLUMN rating REAL;
ALTER TABLE profiles ADD COLUMN deviation REAL;
ALTER TABLE profiles ADD COLUMN volatility REAL;
ALTER TABLE profiles ADD COLUMN last_duel INTEGER;
ALTER TABLE profiles ADD COLUMN wins INTEGER NOT NULL DEFAULT 0;
ALTER TABLE profiles ADD COLUMN losses INTEGER NOT NULL DEFAULT 0;
ALTER TABLE profiles ADD COLUMN draws INTEGER NOT NULL DEFAULT 0;
CREATE INDEX ladder ON profiles (rating DESC) WHERE rating IS NOT NULL;
