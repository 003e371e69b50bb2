BEGIN TRANSACTION;
CREATE TABLE _sqlx_migrations (
    version BIGINT PRIMARY KEY,
    description TEXT NOT NULL,
    installed_on TIMESTAMP NOT NULL DEFAULT CURRENT_TIMESTAMP,
    success BOOLEAN NOT NULL,
    checksum BLOB NOT NULL,
    execution_time BIGINT NOT NULL
);
INSERT INTO _sqlx_migrations VALUES(1,'initial','2026-12-26 10:52:34',1,X'02f28c10ed6f6c1aeaf8970932f53a74e691203f4d378d872defa20b62032ac2e6e23fc1f6fcc4c2e22dde3b2695400a',3602871);
CREATE TABLE installation (
    id TEXT NOT NULL,
    claimed BIGINT NOT NULL,
    last_position BIGINT NOT NULL
);
INSERT INTO installation VALUES('42826ec81f6ccbc50ad34b368faecce6',1,44);
CREATE TABLE events (
    position INTEGER PRIMARY KEY,
    id TEXT NOT NULL UNIQUE,
    user_id TEXT NOT NULL,
    revision BIGINT NOT NULL,
    kind TEXT NOT NULL,
    at BIGINT NOT NULL,
    points BIGINT NOT NULL,
    freezes BIGINT NOT NULL,
    cards BIGINT NOT NULL,
    restored BIGINT NOT NULL,
    body TEXT NOT NULL
);
INSERT INTO events VALUES(1,'evt_01a2b1fb1e202bc28f7a67225330','签到:007',1798282354208,'days.imported',1772625600,0,0,0,0,'{"id":"evt_01a2b1fb1e202bc28f7a67225330","version":1,"type":"days.imported","user":"签到:007","at":"2026-03-04T12:00:00Z","points":0,"freezes":0,"cards":0,"days":["2026-02-27","2026-02-28","2026-03-01"]}');
INSERT INTO events VALUES(7,'evt_01a2b1fb1e17e62adaa2877c9a20','dormant',1798282354199,'day.checked',1772452800,10,0,0,0,'{"id":"evt_01a2b1fb1e17e62adaa2877c9a20","version":1,"type":"day.checked","user":"dormant","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES(9,'evt_01a2b1fb1e168dc200a3fc337084','leaving',1798282354198,'day.checked',1772452800,10,0,0,0,'{"id":"evt_01a2b1fb1e168dc200a3fc337084","version":1,"type":"day.checked","user":"leaving","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES(11,'evt_01a2b1fb1e0e837d98327f7b8b6f','42',1798282354190,'day.checked',1769947200,30,0,0,0,'{"id":"evt_01a2b1fb1e0e837d98327f7b8b6f","version":1,"type":"day.checked","user":"42","at":"2026-02-01T12:00:00Z","points":30,"freezes":0,"cards":0,"day":"2026-02-01","status":"checked","streak_length":3,"milestones":[3],"source":"app"}');
INSERT INTO events VALUES(12,'evt_01a2b1fb1e0f65f44d12259e1a0b','42',1798282354191,'settings.changed',1769947200,0,0,0,0,'{"id":"evt_01a2b1fb1e0f65f44d12259e1a0b","version":1,"type":"settings.changed","user":"42","at":"2026-02-01T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES(13,'evt_01a2b1fb1e121b15cf4f61cb9c4d','42',1798282354194,'day.checked',1772452800,10,0,0,0,'{"id":"evt_01a2b1fb1e121b15cf4f61cb9c4d","version":1,"type":"day.checked","user":"42","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES(14,'evt_01a2b1fb1e18e7560292ecbad353','42',1798282354200,'balance.adjusted',1772452800,100,1,1,0,'{"id":"evt_01a2b1fb1e18e7560292ecbad353","version":1,"type":"balance.adjusted","user":"42","at":"2026-03-02T12:00:00Z","points":100,"freezes":1,"cards":1,"reason":"补偿 \"outage\", it''s on us","key":"gift-1"}');
INSERT INTO events VALUES(15,'evt_01a2b1fb1e1f6fb21ae32a345598','42',1798282354207,'day.frozen',1772625600,0,-1,0,0,'{"id":"evt_01a2b1fb1e1f6fb21ae32a345598","version":1,"type":"day.frozen","user":"42","at":"2026-03-04T12:00:00Z","points":0,"freezes":-1,"cards":0,"day":"2026-03-03","status":"frozen","streak_length":1}');
INSERT INTO events VALUES(16,'evt_01a2b1fb1e1fda48d547320e7c98','42',1798282354207,'day.made_up',1772625600,-20,0,0,0,'{"id":"evt_01a2b1fb1e1fda48d547320e7c98","version":1,"type":"day.made_up","user":"42","at":"2026-03-04T12:00:00Z","points":-20,"freezes":0,"cards":0,"day":"2026-03-01","status":"made_up","streak_length":1,"source":"calendar","reason":"forgot"}');
INSERT INTO events VALUES(17,'evt_01a2b1fb1e20783e9bc85ebbb968','42',1798282354208,'day.corrected',1772625600,0,0,0,0,'{"id":"evt_01a2b1fb1e20783e9bc85ebbb968","version":1,"type":"day.corrected","user":"42","at":"2026-03-04T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-03-02","status":"missed","streak_length":0,"reason":"checked by mistake"}');
INSERT INTO events VALUES(18,'evt_01a2b1fb2119b7878be3d9da8d83','42',1798282354969,'day.checked',1782820800,10,0,0,0,'{"id":"evt_01a2b1fb2119b7878be3d9da8d83","version":1,"type":"day.checked","user":"42","at":"2026-06-30T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-06-30","status":"checked","streak_length":1}');
INSERT INTO events VALUES(19,'evt_01a2b1fb244458fa452d9278229d','came-back',1798282355780,'user.erased',1783684800,0,0,0,0,'{"id":"evt_01a2b1fb244458fa452d9278229d","version":1,"type":"user.erased","user":"came-back","at":"2026-07-10T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES(20,'evt_01a2b1fb244e0d014ca53df07ca7','came-back',1798282355790,'day.checked',1784548800,10,0,0,0,'{"id":"evt_01a2b1fb244e0d014ca53df07ca7","version":1,"type":"day.checked","user":"came-back","at":"2026-07-20T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-20","status":"checked","streak_length":1}');
INSERT INTO events VALUES(21,'evt_01a2b1fb24560f107b91a074a206','no-zone',1798282355798,'day.checked',1785240000,10,0,0,0,'{"id":"evt_01a2b1fb24560f107b91a074a206","version":1,"type":"day.checked","user":"no-zone","at":"2026-07-28T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-28","status":"checked","streak_length":1}');
INSERT INTO events VALUES(22,'evt_01a2b1fb245ad108ce3fec5bd89e','no-zone',1798282355802,'balance.adjusted',1785240000,40,0,2,0,'{"id":"evt_01a2b1fb245ad108ce3fec5bd89e","version":1,"type":"balance.adjusted","user":"no-zone","at":"2026-07-28T12:00:00Z","points":40,"freezes":0,"cards":2,"reason":"welcome","key":"welcome"}');
INSERT INTO events VALUES(23,'evt_01a2b1fb245b293556eb67d5994c','no-zone',1798282355803,'day.checked',1785412800,10,0,0,0,'{"id":"evt_01a2b1fb245b293556eb67d5994c","version":1,"type":"day.checked","user":"no-zone","at":"2026-07-30T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-30","status":"checked","streak_length":1}');
INSERT INTO events VALUES(24,'evt_01a2b1fb245c8b6edffafe93e093','no-zone',1798282355804,'day.made_up',1785412800,0,0,0,0,'{"id":"evt_01a2b1fb245c8b6edffafe93e093","version":1,"type":"day.made_up","user":"no-zone","at":"2026-07-30T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-07-29","status":"made_up","streak_length":2,"milestones":[3]}');
INSERT INTO events VALUES(25,'evt_01a2b1fb245c0db5117e9b7921a3','no-zone',1798282355805,'day.made_up',1785412800,0,1,-1,0,'{"id":"evt_01a2b1fb245c0db5117e9b7921a3","version":1,"type":"day.made_up","user":"no-zone","at":"2026-07-30T12:00:00Z","points":0,"freezes":1,"cards":-1,"day":"2026-07-27","status":"made_up","streak_length":1,"source":"support"}');
INSERT INTO events VALUES(26,'evt_01a2b1fb245d827543ac7d8fb144','no-zone',1798282355806,'day.frozen',1785672000,0,-1,0,0,'{"id":"evt_01a2b1fb245d827543ac7d8fb144","version":1,"type":"day.frozen","user":"no-zone","at":"2026-08-02T12:00:00Z","points":0,"freezes":-1,"cards":0,"day":"2026-07-31","status":"frozen","streak_length":4}');
INSERT INTO events VALUES(27,'evt_01a2b1fb245db595bdc963b27151','no-zone',1798282355806,'day.checked',1785672000,10,0,0,0,'{"id":"evt_01a2b1fb245db595bdc963b27151","version":1,"type":"day.checked","user":"no-zone","at":"2026-08-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES(28,'evt_01a2b1fb244f5a24fae6fff33391','dormant',1798282355791,'day.checked',1784548800,10,0,0,0,'{"id":"evt_01a2b1fb244f5a24fae6fff33391","version":1,"type":"day.checked","user":"dormant","at":"2026-07-20T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-20","status":"checked","streak_length":1}');
INSERT INTO events VALUES(29,'evt_01a2b1fb245181033c63d1f84afc','dormant',1798282355793,'balance.adjusted',1784548800,0,2,0,0,'{"id":"evt_01a2b1fb245181033c63d1f84afc","version":1,"type":"balance.adjusted","user":"dormant","at":"2026-07-20T12:00:00Z","points":0,"freezes":2,"cards":0,"reason":"a holiday","key":"gift-1"}');
INSERT INTO events VALUES(30,'evt_01a2b1fb268999d5bdae05ab2504','no-zone',1798282356361,'day.corrected',1785758400,0,0,0,0,'{"id":"evt_01a2b1fb268999d5bdae05ab2504","version":1,"type":"day.corrected","user":"no-zone","at":"2026-08-03T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-08-02","status":"missed","streak_length":0,"reason":"a shared account"}');
INSERT INTO events VALUES(31,'evt_01a2b1fb3005d734f75a32b91494','erased',1798282358789,'user.erased',1785844800,0,0,0,0,'{"id":"evt_01a2b1fb3005d734f75a32b91494","version":1,"type":"user.erased","user":"erased","at":"2026-08-04T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES(32,'evt_01a2b1fb300424041a3a5dc020d9','no-zone',1798282358788,'day.corrected',1785758400,0,0,0,0,'{"id":"evt_01a2b1fb300424041a3a5dc020d9","version":1,"type":"day.corrected","user":"no-zone","at":"2026-08-03T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-07-26","status":"frozen","streak_length":0,"reason":"an outage"}');
INSERT INTO events VALUES(33,'evt_01a2b1fb3009b33a17b48bddaccb','42',1798282358793,'day.checked',1785844800,10,0,0,0,'{"id":"evt_01a2b1fb3009b33a17b48bddaccb","version":1,"type":"day.checked","user":"42","at":"2026-08-04T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-04","status":"checked","streak_length":1}');
INSERT INTO events VALUES(34,'evt_01a2b1fb300a855bd94a5341f8d3','42',1798282358794,'day.made_up',1785844800,-20,0,0,0,'{"id":"evt_01a2b1fb300a855bd94a5341f8d3","version":1,"type":"day.made_up","user":"42","at":"2026-08-04T12:00:00Z","points":-20,"freezes":0,"cards":0,"day":"2026-08-03","status":"made_up","streak_length":1}');
INSERT INTO events VALUES(35,'evt_01a2b1fb300c48e93120cdb7c960','42',1798282358796,'day.checked',1785931200,10,0,0,0,'{"id":"evt_01a2b1fb300c48e93120cdb7c960","version":1,"type":"day.checked","user":"42","at":"2026-08-05T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-05","status":"checked","streak_length":3}');
INSERT INTO events VALUES(36,'evt_01a2b1fb300c14e26d7f24a23b4c','traveller',1798282358796,'day.checked',1785931200,10,0,0,0,'{"id":"evt_01a2b1fb300c14e26d7f24a23b4c","version":1,"type":"day.checked","user":"traveller","at":"2026-08-05T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-05","status":"checked","streak_length":1}');
INSERT INTO events VALUES(37,'evt_01a2b1fb35149ae483146c9bc28b','traveller',1798282360084,'day.frozen',1786017600,0,0,0,0,'{"id":"evt_01a2b1fb35149ae483146c9bc28b","version":1,"type":"day.frozen","user":"traveller","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-08-06","status":"frozen","streak_length":1}');
INSERT INTO events VALUES(38,'evt_01a2b1fb35144a600e694a83734e','traveller',1798282360084,'settings.changed',1786017600,0,0,0,0,'{"id":"evt_01a2b1fb35144a600e694a83734e","version":1,"type":"settings.changed","user":"traveller","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES(39,'evt_01a2b1fb3515ffb43f3c6a5a874f','traveller',1798282360085,'day.checked',1786017600,10,0,0,0,'{"id":"evt_01a2b1fb3515ffb43f3c6a5a874f","version":1,"type":"day.checked","user":"traveller","at":"2026-08-06T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-07","status":"checked","streak_length":2}');
INSERT INTO events VALUES(40,'demo_1_0','restored',1798282360110,'day.checked',1778486400,10,0,0,1,'{"id":"demo_1_0","version":1,"type":"day.checked","user":"restored","at":"2026-05-11T08:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-05-11","status":"checked","streak_length":1}');
INSERT INTO events VALUES(41,'evt_1','restored',1798282360110,'day.checked',1778572800,10,0,0,1,'{"id":"evt_1","version":1,"type":"day.checked","user":"restored","at":"2026-05-12T08:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-05-12","status":"checked","streak_length":2}');
INSERT INTO events VALUES(42,'evt_01a2b1fb35334ae787fe7e4337d2','签到:007',1798282360115,'day.corrected',1786017600,0,0,0,0,'{"id":"evt_01a2b1fb35334ae787fe7e4337d2","version":1,"type":"day.corrected","user":"签到:007","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":4,"reason":"lost in the move"}');
INSERT INTO events VALUES(43,'evt_01a2b1fb3536255fdbbd22a6aeb2','guest-5f0c2a9be41d47e3a6b8c7d90123abcd',1798282360118,'day.checked',1786017600,10,0,0,0,'{"id":"evt_01a2b1fb3536255fdbbd22a6aeb2","version":1,"type":"day.checked","user":"guest-5f0c2a9be41d47e3a6b8c7d90123abcd","at":"2026-08-06T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-06","status":"checked","streak_length":1,"source":"calendar"}');
INSERT INTO events VALUES(44,'evt_01a2b1fb36a1145fbebcd456a56d','42',1798282360481,'day.checked',1786017600,10,1,0,0,'{"id":"evt_01a2b1fb36a1145fbebcd456a56d","version":1,"type":"day.checked","user":"42","at":"2026-08-06T12:00:00Z","points":10,"freezes":1,"cards":0,"day":"2026-08-06","status":"checked","streak_length":4,"source":"app"}');
CREATE TABLE carried (
    user_id TEXT PRIMARY KEY,
    points BIGINT NOT NULL,
    freezes BIGINT NOT NULL,
    cards BIGINT NOT NULL
) WITHOUT ROWID;
INSERT INTO carried VALUES('42',20,0,0);
INSERT INTO carried VALUES('leaving',10,0,0);
INSERT INTO carried VALUES('long-gone',20,0,0);
INSERT INTO carried VALUES('restored',50,0,0);
CREATE TABLE tombstones (life BIGINT PRIMARY KEY) WITHOUT ROWID;
INSERT INTO tombstones VALUES(-7497936015309302252);
INSERT INTO tombstones VALUES(-3802008751875465289);
CREATE TABLE archive (
    life BIGINT NOT NULL,
    month BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    checked BIGINT NOT NULL,
    made_up BIGINT NOT NULL,
    frozen BIGINT NOT NULL,
    revoked BIGINT NOT NULL,
    PRIMARY KEY (life, month)
) WITHOUT ROWID;
INSERT INTO archive VALUES(-6965447672529589963,674,1798282354199,2,0,0,0);
INSERT INTO archive VALUES(-6328302922188528522,673,1798282354208,1,0,0,0);
INSERT INTO archive VALUES(-6328302922188528522,674,1798282354208,1,1,4,2);
INSERT INTO archive VALUES(-6328302922188528522,677,1798282354969,536870912,0,0,0);
INSERT INTO archive VALUES(333339216261984169,673,1798282354208,201326592,0,0,0);
INSERT INTO archive VALUES(333339216261984169,674,1798282354208,1,0,0,0);
INSERT INTO archive VALUES(2551000476575288738,674,1798282354198,2,0,0,0);
CREATE TABLE standings (
    user_id TEXT PRIMARY KEY,
    life BIGINT NOT NULL,
    revision BIGINT NOT NULL,
    name TEXT NOT NULL,
    named BIGINT NOT NULL,
    streak BIGINT NOT NULL,
    streak_until BIGINT NOT NULL,
    month_days BIGINT NOT NULL,
    month_until BIGINT NOT NULL,
    longest BIGINT NOT NULL,
    points BIGINT NOT NULL,
    oldest_open BIGINT NOT NULL,
    oldest_archived BIGINT NOT NULL
) WITHOUT ROWID;
INSERT INTO standings VALUES('42',-6328302922188528522,1798282360481,'早起鸟',1,4,1786215600,4,1788202800,4,160,679,673);
INSERT INTO standings VALUES('came-back',1637059240115027782,1798282355790,'',0,1,1784678400,1,1785542400,1,10,678,96359);
INSERT INTO standings VALUES('dormant',-6965447672529589963,1798282355793,'',0,1,1784865600,1,1785556800,1,20,678,674);
INSERT INTO standings VALUES('guest-5f0c2a9be41d47e3a6b8c7d90123abcd',-1828539334614330225,1798282360118,'',0,1,1786143600,1,1788217200,1,10,679,96359);
INSERT INTO standings VALUES('leaving',2551000476575288738,1798282356270,'',0,0,1785715200,0,1788220800,1,20,96359,673);
INSERT INTO standings VALUES('long-gone',-4046087816967671203,1798282356270,'',0,0,1785715200,0,1788220800,2,20,96359,673);
INSERT INTO standings VALUES('no-zone',-4527696074956568255,1798282358788,'',0,0,1785801600,0,1788220800,4,70,678,96359);
INSERT INTO standings VALUES('restored',-9220857204082203538,1798282360110,'Old hand',1,0,1786053600,0,1788213600,2,70,676,96359);
INSERT INTO standings VALUES('traveller',-5446668652660682447,1798282360085,'Night owl',1,2,1786183200,2,1788170400,2,20,679,96359);
INSERT INTO standings VALUES('签到:007',333339216261984169,1798282360115,'',0,0,1786041000,0,1788201000,4,0,674,673);
CREATE TABLE endpoints (
    name TEXT PRIMARY KEY,
    queued_through BIGINT NOT NULL,
    owner BIGINT NOT NULL,
    lease_until BIGINT NOT NULL,
    last_error TEXT NOT NULL
) WITHOUT ROWID;
INSERT INTO endpoints VALUES('payouts',36,2307467983098162767,0,'Connection refused (os error 111)');
CREATE TABLE deliveries (
    endpoint TEXT NOT NULL,
    position BIGINT NOT NULL,
    user_id TEXT NOT NULL,
    attempts BIGINT NOT NULL,
    due_at BIGINT NOT NULL,
    set_aside BIGINT NOT NULL,
    error TEXT NOT NULL,
    PRIMARY KEY (endpoint, position)
) WITHOUT ROWID;
INSERT INTO deliveries VALUES('payouts',18,'42',3,0,1,'it answered 500 Internal Server Error');
INSERT INTO deliveries VALUES('payouts',30,'no-zone',1,0,0,'Connection refused (os error 111)');
INSERT INTO deliveries VALUES('payouts',31,'erased',0,0,0,'');
INSERT INTO deliveries VALUES('payouts',32,'no-zone',0,0,0,'');
INSERT INTO deliveries VALUES('payouts',33,'42',0,0,0,'');
INSERT INTO deliveries VALUES('payouts',34,'42',0,0,0,'');
INSERT INTO deliveries VALUES('payouts',35,'42',0,0,0,'');
INSERT INTO deliveries VALUES('payouts',36,'traveller',0,0,0,'');
CREATE INDEX events_of_user ON events (user_id, position);
CREATE INDEX board_streak ON standings (named, streak DESC, user_id);
CREATE INDEX board_month ON standings (named, month_days DESC, user_id);
CREATE INDEX board_longest ON standings (named, longest DESC, user_id);
CREATE INDEX board_points ON standings (named, points DESC, user_id);
CREATE INDEX deliveries_of_user ON deliveries (user_id, endpoint, set_aside, position);
COMMIT;
