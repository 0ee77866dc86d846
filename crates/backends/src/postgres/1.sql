CREATE TABLE kimi_room.heads (replica text COLLATE "C" PRIMARY KEY, position bigint NOT NULL, change text NOT NULL);

-- A body is null once its record is forgotten.
CREATE TABLE kimi_room.log (
  replica text COLLATE "C",
  position bigint,
  change text NOT NULL,
  record text COLLATE "C" NOT NULL,
  body text,
  PRIMARY KEY (replica, position)
);
CREATE INDEX ON kimi_room.log (record);

CREATE TABLE kimi_room.forgotten (record text COLLATE "C" PRIMARY KEY);

-- Bytes are null until they arrive.
CREATE TABLE kimi_room.blobs (key text COLLATE "C" PRIMARY KEY, bytes bytea);
CREATE INDEX ON kimi_room.blobs (key) WHERE bytes IS NULL;
CREATE TABLE kimi_room.uses (blob text COLLATE "C", record text COLLATE "C", PRIMARY KEY (blob, record));
CREATE INDEX ON kimi_room.uses (record);
