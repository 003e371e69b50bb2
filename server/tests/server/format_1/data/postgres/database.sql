BEGIN;
CREATE TABLE _sqlx_migrations (
    version bigint NOT NULL,
    description text NOT NULL,
    installed_on timestamp with time zone DEFAULT now() NOT NULL,
    success boolean NOT NULL,
    checksum bytea NOT NULL,
    execution_time bigint NOT NULL
);
CREATE TABLE archive (
    life bigint NOT NULL,
    month bigint NOT NULL,
    revision bigint NOT NULL,
    checked bigint NOT NULL,
    made_up bigint NOT NULL,
    frozen bigint NOT NULL,
    revoked bigint NOT NULL
);
CREATE TABLE carried (
    user_id text NOT NULL COLLATE pg_catalog."C",
    points bigint NOT NULL,
    freezes bigint NOT NULL,
    cards bigint NOT NULL
);
CREATE TABLE deliveries (
    endpoint text NOT NULL COLLATE pg_catalog."C",
    "position" bigint NOT NULL,
    user_id text NOT NULL COLLATE pg_catalog."C",
    attempts bigint NOT NULL,
    due_at bigint NOT NULL,
    set_aside bigint NOT NULL,
    error text NOT NULL
);
CREATE TABLE endpoints (
    name text NOT NULL COLLATE pg_catalog."C",
    queued_through bigint NOT NULL,
    owner bigint NOT NULL,
    lease_until bigint NOT NULL,
    last_error text NOT NULL
);
CREATE TABLE events (
    "position" bigint NOT NULL,
    id text NOT NULL COLLATE pg_catalog."C",
    user_id text NOT NULL COLLATE pg_catalog."C",
    revision bigint NOT NULL,
    kind text NOT NULL,
    at bigint NOT NULL,
    points bigint NOT NULL,
    freezes bigint NOT NULL,
    cards bigint NOT NULL,
    restored bigint NOT NULL,
    body text NOT NULL
);
CREATE TABLE installation (
    id text NOT NULL,
    claimed bigint NOT NULL,
    last_position bigint NOT NULL
);
CREATE TABLE standings (
    user_id text NOT NULL COLLATE pg_catalog."C",
    life bigint NOT NULL,
    revision bigint NOT NULL,
    name text NOT NULL,
    named bigint NOT NULL,
    streak bigint NOT NULL,
    streak_until bigint NOT NULL,
    month_days bigint NOT NULL,
    month_until bigint NOT NULL,
    longest bigint NOT NULL,
    points bigint NOT NULL,
    oldest_open bigint NOT NULL,
    oldest_archived bigint NOT NULL
);
CREATE TABLE tombstones (
    life bigint NOT NULL
);
INSERT INTO _sqlx_migrations VALUES (1, 'initial', '2026-12-26 10:52:43.006471+00', true, '\xc343af839eda107010158f48d0032d95732221cf56eb97f8b648c607b01148093edef88472fd677615742f97a7a2ac44', 8814741);
INSERT INTO archive VALUES (6278198670614213079, 673, 1798282363084, 1, 0, 0, 0);
INSERT INTO archive VALUES (6278198670614213079, 674, 1798282363084, 1, 1, 4, 2);
INSERT INTO archive VALUES (-7665908802761804955, 674, 1798282363081, 2, 0, 0, 0);
INSERT INTO archive VALUES (-2210190429853704664, 674, 1798282363081, 2, 0, 0, 0);
INSERT INTO archive VALUES (558048461966029594, 673, 1798282363084, 201326592, 0, 0, 0);
INSERT INTO archive VALUES (558048461966029594, 674, 1798282363084, 1, 0, 0, 0);
INSERT INTO archive VALUES (6278198670614213079, 677, 1798282363725, 536870912, 0, 0, 0);
INSERT INTO carried VALUES ('42', 20, 0, 0);
INSERT INTO carried VALUES ('leaving', 10, 0, 0);
INSERT INTO carried VALUES ('long-gone', 20, 0, 0);
INSERT INTO carried VALUES ('restored', 50, 0, 0);
INSERT INTO deliveries VALUES ('payouts', 18, '42', 3, 0, 1, 'it answered 500 Internal Server Error');
INSERT INTO deliveries VALUES ('payouts', 31, 'erased', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 32, 'no-zone', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 33, '42', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 34, '42', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 35, '42', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 36, 'traveller', 0, 0, 0, '');
INSERT INTO deliveries VALUES ('payouts', 30, 'no-zone', 1, 0, 0, 'Connection refused (os error 111)');
INSERT INTO endpoints VALUES ('payouts', 36, -8422019630567655724, 0, 'Connection refused (os error 111)');
INSERT INTO events VALUES (1, 'evt_01a2b1fb40cc5ff123a3e44ce1dd', '签到:007', 1798282363084, 'days.imported', 1772625600, 0, 0, 0, 0, '{"id":"evt_01a2b1fb40cc5ff123a3e44ce1dd","version":1,"type":"days.imported","user":"签到:007","at":"2026-03-04T12:00:00Z","points":0,"freezes":0,"cards":0,"days":["2026-02-27","2026-02-28","2026-03-01"]}');
INSERT INTO events VALUES (7, 'evt_01a2b1fb40c9e7efd0cfb2c21423', 'dormant', 1798282363081, 'day.checked', 1772452800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb40c9e7efd0cfb2c21423","version":1,"type":"day.checked","user":"dormant","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES (9, 'evt_01a2b1fb40c9b8c03d3ef212a9ee', 'leaving', 1798282363081, 'day.checked', 1772452800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb40c9b8c03d3ef212a9ee","version":1,"type":"day.checked","user":"leaving","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES (11, 'evt_01a2b1fb40c5d48e269ae9cda71e', '42', 1798282363077, 'day.checked', 1769947200, 30, 0, 0, 0, '{"id":"evt_01a2b1fb40c5d48e269ae9cda71e","version":1,"type":"day.checked","user":"42","at":"2026-02-01T12:00:00Z","points":30,"freezes":0,"cards":0,"day":"2026-02-01","status":"checked","streak_length":3,"milestones":[3],"source":"app"}');
INSERT INTO events VALUES (12, 'evt_01a2b1fb40c6f4d6f8b5b90cb993', '42', 1798282363078, 'settings.changed', 1769947200, 0, 0, 0, 0, '{"id":"evt_01a2b1fb40c6f4d6f8b5b90cb993","version":1,"type":"settings.changed","user":"42","at":"2026-02-01T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES (13, 'evt_01a2b1fb40c79eee6d8c1ea6908b', '42', 1798282363079, 'day.checked', 1772452800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb40c79eee6d8c1ea6908b","version":1,"type":"day.checked","user":"42","at":"2026-03-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES (14, 'evt_01a2b1fb40ca74c853a06e4cdf3f', '42', 1798282363082, 'balance.adjusted', 1772452800, 100, 1, 1, 0, '{"id":"evt_01a2b1fb40ca74c853a06e4cdf3f","version":1,"type":"balance.adjusted","user":"42","at":"2026-03-02T12:00:00Z","points":100,"freezes":1,"cards":1,"reason":"补偿 \"outage\", it''s on us","key":"gift-1"}');
INSERT INTO events VALUES (15, 'evt_01a2b1fb40cb3dfd2469c83631b5', '42', 1798282363083, 'day.frozen', 1772625600, 0, -1, 0, 0, '{"id":"evt_01a2b1fb40cb3dfd2469c83631b5","version":1,"type":"day.frozen","user":"42","at":"2026-03-04T12:00:00Z","points":0,"freezes":-1,"cards":0,"day":"2026-03-03","status":"frozen","streak_length":1}');
INSERT INTO events VALUES (16, 'evt_01a2b1fb40cbe953e37aa2407169', '42', 1798282363083, 'day.made_up', 1772625600, -20, 0, 0, 0, '{"id":"evt_01a2b1fb40cbe953e37aa2407169","version":1,"type":"day.made_up","user":"42","at":"2026-03-04T12:00:00Z","points":-20,"freezes":0,"cards":0,"day":"2026-03-01","status":"made_up","streak_length":1,"source":"calendar","reason":"forgot"}');
INSERT INTO events VALUES (17, 'evt_01a2b1fb40cbf0f15bb1273be1e1', '42', 1798282363084, 'day.corrected', 1772625600, 0, 0, 0, 0, '{"id":"evt_01a2b1fb40cbf0f15bb1273be1e1","version":1,"type":"day.corrected","user":"42","at":"2026-03-04T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-03-02","status":"missed","streak_length":0,"reason":"checked by mistake"}');
INSERT INTO events VALUES (18, 'evt_01a2b1fb434d62ed24e69a16cd3c', '42', 1798282363725, 'day.checked', 1782820800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb434d62ed24e69a16cd3c","version":1,"type":"day.checked","user":"42","at":"2026-06-30T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-06-30","status":"checked","streak_length":1}');
INSERT INTO events VALUES (19, 'evt_01a2b1fb46ac931e74952b7f015d', 'came-back', 1798282364588, 'user.erased', 1783684800, 0, 0, 0, 0, '{"id":"evt_01a2b1fb46ac931e74952b7f015d","version":1,"type":"user.erased","user":"came-back","at":"2026-07-10T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES (20, 'evt_01a2b1fb46b4733a464a7dcac763', 'came-back', 1798282364596, 'day.checked', 1784548800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb46b4733a464a7dcac763","version":1,"type":"day.checked","user":"came-back","at":"2026-07-20T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-20","status":"checked","streak_length":1}');
INSERT INTO events VALUES (21, 'evt_01a2b1fb46bbccd303308cf2faec', 'no-zone', 1798282364603, 'day.checked', 1785240000, 10, 0, 0, 0, '{"id":"evt_01a2b1fb46bbccd303308cf2faec","version":1,"type":"day.checked","user":"no-zone","at":"2026-07-28T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-28","status":"checked","streak_length":1}');
INSERT INTO events VALUES (22, 'evt_01a2b1fb46bb0d14ff216f6bc77a', 'no-zone', 1798282364604, 'balance.adjusted', 1785240000, 40, 0, 2, 0, '{"id":"evt_01a2b1fb46bb0d14ff216f6bc77a","version":1,"type":"balance.adjusted","user":"no-zone","at":"2026-07-28T12:00:00Z","points":40,"freezes":0,"cards":2,"reason":"welcome","key":"welcome"}');
INSERT INTO events VALUES (23, 'evt_01a2b1fb46bdef68819f5f6a2fe8', 'no-zone', 1798282364605, 'day.checked', 1785412800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb46bdef68819f5f6a2fe8","version":1,"type":"day.checked","user":"no-zone","at":"2026-07-30T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-30","status":"checked","streak_length":1}');
INSERT INTO events VALUES (24, 'evt_01a2b1fb46bdc1d22545814c59b9', 'no-zone', 1798282364606, 'day.made_up', 1785412800, 0, 0, 0, 0, '{"id":"evt_01a2b1fb46bdc1d22545814c59b9","version":1,"type":"day.made_up","user":"no-zone","at":"2026-07-30T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-07-29","status":"made_up","streak_length":2,"milestones":[3]}');
INSERT INTO events VALUES (25, 'evt_01a2b1fb46be7378df3599cbc77d', 'no-zone', 1798282364607, 'day.made_up', 1785412800, 0, 1, -1, 0, '{"id":"evt_01a2b1fb46be7378df3599cbc77d","version":1,"type":"day.made_up","user":"no-zone","at":"2026-07-30T12:00:00Z","points":0,"freezes":1,"cards":-1,"day":"2026-07-27","status":"made_up","streak_length":1,"source":"support"}');
INSERT INTO events VALUES (26, 'evt_01a2b1fb46bfa715e9cdd420c5fe', 'no-zone', 1798282364608, 'day.frozen', 1785672000, 0, -1, 0, 0, '{"id":"evt_01a2b1fb46bfa715e9cdd420c5fe","version":1,"type":"day.frozen","user":"no-zone","at":"2026-08-02T12:00:00Z","points":0,"freezes":-1,"cards":0,"day":"2026-07-31","status":"frozen","streak_length":4}');
INSERT INTO events VALUES (27, 'evt_01a2b1fb46bfa9cab76a833b3c77', 'no-zone', 1798282364608, 'day.checked', 1785672000, 10, 0, 0, 0, '{"id":"evt_01a2b1fb46bfa9cab76a833b3c77","version":1,"type":"day.checked","user":"no-zone","at":"2026-08-02T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-02","status":"checked","streak_length":1}');
INSERT INTO events VALUES (28, 'evt_01a2b1fb46b5e06200bc9755d7c1', 'dormant', 1798282364597, 'day.checked', 1784548800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb46b5e06200bc9755d7c1","version":1,"type":"day.checked","user":"dormant","at":"2026-07-20T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-07-20","status":"checked","streak_length":1}');
INSERT INTO events VALUES (29, 'evt_01a2b1fb46b6049e19537df6beee', 'dormant', 1798282364598, 'balance.adjusted', 1784548800, 0, 2, 0, 0, '{"id":"evt_01a2b1fb46b6049e19537df6beee","version":1,"type":"balance.adjusted","user":"dormant","at":"2026-07-20T12:00:00Z","points":0,"freezes":2,"cards":0,"reason":"a holiday","key":"gift-1"}');
INSERT INTO events VALUES (30, 'evt_01a2b1fb48e4af2edc32d3b6abbe', 'no-zone', 1798282365156, 'day.corrected', 1785758400, 0, 0, 0, 0, '{"id":"evt_01a2b1fb48e4af2edc32d3b6abbe","version":1,"type":"day.corrected","user":"no-zone","at":"2026-08-03T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-08-02","status":"missed","streak_length":0,"reason":"a shared account"}');
INSERT INTO events VALUES (31, 'evt_01a2b1fb51de03ec4251eb583067', 'erased', 1798282367454, 'user.erased', 1785844800, 0, 0, 0, 0, '{"id":"evt_01a2b1fb51de03ec4251eb583067","version":1,"type":"user.erased","user":"erased","at":"2026-08-04T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES (32, 'evt_01a2b1fb51dc94c66cab49e0b56d', 'no-zone', 1798282367452, 'day.corrected', 1785758400, 0, 0, 0, 0, '{"id":"evt_01a2b1fb51dc94c66cab49e0b56d","version":1,"type":"day.corrected","user":"no-zone","at":"2026-08-03T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-07-26","status":"frozen","streak_length":0,"reason":"an outage"}');
INSERT INTO events VALUES (33, 'evt_01a2b1fb51e1a2c1da90bdcf29d8', '42', 1798282367457, 'day.checked', 1785844800, 10, 0, 0, 0, '{"id":"evt_01a2b1fb51e1a2c1da90bdcf29d8","version":1,"type":"day.checked","user":"42","at":"2026-08-04T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-04","status":"checked","streak_length":1}');
INSERT INTO events VALUES (34, 'evt_01a2b1fb51e2a509dfa72ee3a1c1', '42', 1798282367458, 'day.made_up', 1785844800, -20, 0, 0, 0, '{"id":"evt_01a2b1fb51e2a509dfa72ee3a1c1","version":1,"type":"day.made_up","user":"42","at":"2026-08-04T12:00:00Z","points":-20,"freezes":0,"cards":0,"day":"2026-08-03","status":"made_up","streak_length":1}');
INSERT INTO events VALUES (35, 'evt_01a2b1fb51e6dbc073f271481670', '42', 1798282367462, 'day.checked', 1785931200, 10, 0, 0, 0, '{"id":"evt_01a2b1fb51e6dbc073f271481670","version":1,"type":"day.checked","user":"42","at":"2026-08-05T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-05","status":"checked","streak_length":3}');
INSERT INTO events VALUES (36, 'evt_01a2b1fb51e7d3148bc5d38ae155', 'traveller', 1798282367463, 'day.checked', 1785931200, 10, 0, 0, 0, '{"id":"evt_01a2b1fb51e7d3148bc5d38ae155","version":1,"type":"day.checked","user":"traveller","at":"2026-08-05T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-05","status":"checked","streak_length":1}');
INSERT INTO events VALUES (37, 'evt_01a2b1fb577e1c77c6adb6b9269f', 'traveller', 1798282368894, 'day.frozen', 1786017600, 0, 0, 0, 0, '{"id":"evt_01a2b1fb577e1c77c6adb6b9269f","version":1,"type":"day.frozen","user":"traveller","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-08-06","status":"frozen","streak_length":1}');
INSERT INTO events VALUES (38, 'evt_01a2b1fb577e0e4c3366cc8392e6', 'traveller', 1798282368894, 'settings.changed', 1786017600, 0, 0, 0, 0, '{"id":"evt_01a2b1fb577e0e4c3366cc8392e6","version":1,"type":"settings.changed","user":"traveller","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0}');
INSERT INTO events VALUES (39, 'evt_01a2b1fb577fdc8f6aa48fe8f2f6', 'traveller', 1798282368895, 'day.checked', 1786017600, 10, 0, 0, 0, '{"id":"evt_01a2b1fb577fdc8f6aa48fe8f2f6","version":1,"type":"day.checked","user":"traveller","at":"2026-08-06T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-07","status":"checked","streak_length":2}');
INSERT INTO events VALUES (40, 'demo_1_0', 'restored', 1798282368903, 'day.checked', 1778486400, 10, 0, 0, 1, '{"id":"demo_1_0","version":1,"type":"day.checked","user":"restored","at":"2026-05-11T08:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-05-11","status":"checked","streak_length":1}');
INSERT INTO events VALUES (41, 'evt_1', 'restored', 1798282368903, 'day.checked', 1778572800, 10, 0, 0, 1, '{"id":"evt_1","version":1,"type":"day.checked","user":"restored","at":"2026-05-12T08:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-05-12","status":"checked","streak_length":2}');
INSERT INTO events VALUES (42, 'evt_01a2b1fb5790391d3e853e038bd4', '签到:007', 1798282368912, 'day.corrected', 1786017600, 0, 0, 0, 0, '{"id":"evt_01a2b1fb5790391d3e853e038bd4","version":1,"type":"day.corrected","user":"签到:007","at":"2026-08-06T12:00:00Z","points":0,"freezes":0,"cards":0,"day":"2026-03-02","status":"checked","streak_length":4,"reason":"lost in the move"}');
INSERT INTO events VALUES (43, 'evt_01a2b1fb5792ecc2f9861642558d', 'guest-5f0c2a9be41d47e3a6b8c7d90123abcd', 1798282368914, 'day.checked', 1786017600, 10, 0, 0, 0, '{"id":"evt_01a2b1fb5792ecc2f9861642558d","version":1,"type":"day.checked","user":"guest-5f0c2a9be41d47e3a6b8c7d90123abcd","at":"2026-08-06T12:00:00Z","points":10,"freezes":0,"cards":0,"day":"2026-08-06","status":"checked","streak_length":1,"source":"calendar"}');
INSERT INTO events VALUES (44, 'evt_01a2b1fb592ec9b0fa841907b6b9', '42', 1798282369326, 'day.checked', 1786017600, 10, 1, 0, 0, '{"id":"evt_01a2b1fb592ec9b0fa841907b6b9","version":1,"type":"day.checked","user":"42","at":"2026-08-06T12:00:00Z","points":10,"freezes":1,"cards":0,"day":"2026-08-06","status":"checked","streak_length":4,"source":"app"}');
INSERT INTO installation VALUES ('8762917d23cccb08d7d02139c7a153bd', 1, 44);
INSERT INTO standings VALUES ('came-back', 742404506498744021, 1798282364596, '', 0, 1, 1784678400, 1, 1785542400, 1, 10, 678, 96359);
INSERT INTO standings VALUES ('dormant', -7665908802761804955, 1798282364598, '', 0, 1, 1784865600, 1, 1785556800, 1, 20, 678, 674);
INSERT INTO standings VALUES ('leaving', -2210190429853704664, 1798282365034, '', 0, 0, 1785715200, 0, 1788220800, 1, 20, 96359, 673);
INSERT INTO standings VALUES ('long-gone', -8626536933633761769, 1798282365034, '', 0, 0, 1785715200, 0, 1788220800, 2, 20, 96359, 673);
INSERT INTO standings VALUES ('no-zone', 6539493291442320271, 1798282367452, '', 0, 0, 1785801600, 0, 1788220800, 4, 70, 678, 96359);
INSERT INTO standings VALUES ('traveller', 4930926786739803871, 1798282368895, 'Night owl', 1, 2, 1786183200, 2, 1788170400, 2, 20, 679, 96359);
INSERT INTO standings VALUES ('restored', 2200289220073710037, 1798282368903, 'Old hand', 1, 0, 1786053600, 0, 1788213600, 2, 70, 676, 96359);
INSERT INTO standings VALUES ('guest-5f0c2a9be41d47e3a6b8c7d90123abcd', -5658330139291819205, 1798282368914, '', 0, 1, 1786143600, 1, 1788217200, 1, 10, 679, 96359);
INSERT INTO standings VALUES ('签到:007', 558048461966029594, 1798282368912, '', 0, 0, 1786041000, 0, 1788201000, 4, 0, 674, 673);
INSERT INTO standings VALUES ('42', 6278198670614213079, 1798282369326, '早起鸟', 1, 4, 1786215600, 4, 1788202800, 4, 160, 679, 673);
INSERT INTO tombstones VALUES (1538490550358712256);
INSERT INTO tombstones VALUES (-2473932261866655636);
ALTER TABLE ONLY _sqlx_migrations
    ADD CONSTRAINT _sqlx_migrations_pkey PRIMARY KEY (version);
ALTER TABLE ONLY archive
    ADD CONSTRAINT archive_pkey PRIMARY KEY (life, month);
ALTER TABLE ONLY carried
    ADD CONSTRAINT carried_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY deliveries
    ADD CONSTRAINT deliveries_pkey PRIMARY KEY (endpoint, "position");
ALTER TABLE ONLY endpoints
    ADD CONSTRAINT endpoints_pkey PRIMARY KEY (name);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_id_key UNIQUE (id);
ALTER TABLE ONLY events
    ADD CONSTRAINT events_pkey PRIMARY KEY ("position");
ALTER TABLE ONLY standings
    ADD CONSTRAINT standings_pkey PRIMARY KEY (user_id);
ALTER TABLE ONLY tombstones
    ADD CONSTRAINT tombstones_pkey PRIMARY KEY (life);
CREATE INDEX board_longest ON standings USING btree (named, longest DESC, user_id);
CREATE INDEX board_month ON standings USING btree (named, month_days DESC, user_id);
CREATE INDEX board_points ON standings USING btree (named, points DESC, user_id);
CREATE INDEX board_streak ON standings USING btree (named, streak DESC, user_id);
CREATE INDEX deliveries_of_user ON deliveries USING btree (user_id, endpoint, set_aside, "position");
CREATE INDEX events_of_user ON events USING btree (user_id, "position");
COMMIT;
