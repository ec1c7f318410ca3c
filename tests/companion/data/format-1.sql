BEGIN TRANSACTION;
CREATE TABLE edits (
        game_id INTEGER NOT NULL REFERENCES games,
        number INTEGER NOT NULL,
        start INTEGER NOT NULL,
        moves TEXT NOT NULL,
        players TEXT,
        PRIMARY KEY (game_id, number)
    ) WITHOUT ROWID;
INSERT INTO "edits" VALUES(1,0,0,'{"move": "lay", "seat": 0, "set": "palace", "by": "camera", "at": 0.0, "ms": 12.5}',NULL);
INSERT INTO "edits" VALUES(1,1,1,'{"move": "lay", "seat": 0, "set": "coach", "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(1,2,2,'{"move": "lay", "seat": 2, "set": "clock", "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(1,3,0,'{"move": "lay", "seat": 1, "set": "coach"}
{"move": "lay", "seat": 0, "set": "coach", "at": 0.0, "aside": true}
{"move": "lay", "seat": 2, "set": "clock", "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(1,4,3,'','["Zoë","Bo","Cy"]');
INSERT INTO "edits" VALUES(1,5,3,'{"move": "adjust", "seat": 0, "amount": 2, "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(1,6,4,'{"move": "end", "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(2,0,0,'{"move": "play", "seat": 1, "card": "aladdin-1-head", "drawn": true, "at": 0.0}',NULL);
INSERT INTO "edits" VALUES(2,1,1,'{"move": "pass", "seat": 0, "by": "button", "at": 0.0}',NULL);
CREATE TABLE games (
        id INTEGER PRIMARY KEY AUTOINCREMENT,
        game TEXT NOT NULL,
        started TEXT NOT NULL,
        header TEXT NOT NULL,
        manner TEXT NOT NULL,
        notes TEXT NOT NULL DEFAULT '{}',
        done INTEGER NOT NULL DEFAULT 0,
        over INTEGER NOT NULL DEFAULT 0
    );
INSERT INTO "games" VALUES(1,'cinderella','2026-12-25T04:48:22','{"format": 1, "game": "cinderella", "players": ["Ann", "Bo", "Cy"], "dealer": 0, "options": {"hands": 6}}','{"pack":"cinderella","press_to_pass":false,"real_counters":true}','{}',7,1);
INSERT INTO "games" VALUES(2,'misfitz','2026-12-25T04:48:22','{"format": 1, "game": "misfitz", "players": ["Ann", "Bo"], "dealer": 0, "options": {"without": ["aladdin-3"]}}','{"pack":"misfitz","press_to_pass":true,"real_counters":false}','{}',1,0);
CREATE TABLE memory (key TEXT PRIMARY KEY, value TEXT NOT NULL) WITHOUT ROWID;
INSERT INTO "memory" VALUES('current','2');
CREATE TABLE seats (
        game_id INTEGER NOT NULL REFERENCES games,
        seat INTEGER NOT NULL,
        name TEXT NOT NULL,
        player TEXT NOT NULL,
        game TEXT NOT NULL,
        over INTEGER NOT NULL,
        score INTEGER NOT NULL,
        won INTEGER NOT NULL,
        best INTEGER NOT NULL,
        prizes INTEGER NOT NULL,
        PRIMARY KEY (game_id, seat)
    ) WITHOUT ROWID;
INSERT INTO "seats" VALUES(1,0,'Zoë','zoë','cinderella',1,2,0,0,0);
INSERT INTO "seats" VALUES(1,1,'Bo','bo','cinderella',1,15,1,15,1);
INSERT INTO "seats" VALUES(1,2,'Cy','cy','cinderella',1,10,0,10,0);
INSERT INTO "seats" VALUES(2,0,'Ann','ann','misfitz',0,0,0,0,0);
INSERT INTO "seats" VALUES(2,1,'Bo','bo','misfitz',0,0,0,0,0);
CREATE INDEX unfinished_games ON games (id) WHERE NOT over;
CREATE INDEX seats_by_player ON seats (player, game_id, game, over, won, best, prizes);
DELETE FROM "sqlite_sequence";
INSERT INTO "sqlite_sequence" VALUES('games',2);
COMMIT;
PRAGMA user_version = 1;
