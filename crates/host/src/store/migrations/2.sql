-- A pilot's purse: its credits, and the seconds of play that are left of each timed ware.
ALTER TABLE profiles ADD COLUMN credits INTEGER NOT NULL DEFAULT 0;
ALTER TABLE profiles ADD COLUMN afterburner_s INTEGER NOT NULL DEFAULT 0;
ALTER TABLE profiles ADD COLUMN nanites_s INTEGER NOT NULL DEFAULT 0;
