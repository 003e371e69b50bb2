//! CSV and TSV as people save them.

use rand::{RngExt, SeedableRng, rngs::StdRng};

use crate::harness::*;

struct Layout {
    content: &'static str,
    /// What `daybit import` needs to be told about it.
    flags: &'static [&'static str],
}

const CHINESE_TSV: &str = "序号\t用户ID\t签到日期\t是否签到\n\
                           1\t0042\t2026年3月3日\t是\n\
                           2\t0042\t2026/3/14\t是\n\
                           3\t0042\t2026/3/15\t否\n";

/// Each means that user `0042` has 3 and 14 March 2026.
const LAYOUTS: &[Layout] = &[
    Layout {
        content: "user,date\n0042,2026-03-03\n0042,2026-03-14",
        flags: &[],
    },
    Layout {
        content: "\u{feff}Member ID;Check-in date;Remark\r\n\
                  0042;03.03.2026;\r\n\
                  ;;\r\n\
                  \r\n\
                  0042;14.03.2026;\"a; \"\"b\"\"\r\n\
                  c\"\r\n",
        flags: &[],
    },
    Layout {
        content: "Attendance, by date\n\
                  Date,March 2026\n\
                  \n\
                  USER,DATE,Done\n\
                  0042,3/3/2026,yes\n\
                  0042,3/4/2026,no\n\
                  0042,3/14/2026,TRUE\n\
                  0042,3/14/2026,1\n",
        flags: &[],
    },
    Layout {
        content: CHINESE_TSV,
        flags: &[],
    },
    Layout {
        content: "uid,timestamp,tz\n\
                  0042,2026-03-02T18:00:00Z,asia/tokyo\n\
                  0042,2026-03-14 23:30,Asia/Tokyo\n",
        flags: &[],
    },
    Layout {
        content: "user,time\n0042,1772586000\n0042,2026-03-15T01:00:00Z\n",
        flags: &["--zone", "America/Lima"],
    },
    Layout {
        content: "user,time\n0042,2026-03-03T00:30:00+09:00\n0042,2026-03-14T23:00:00-05:00\n",
        flags: &[],
    },
    Layout {
        content: "Date,Read,\n\
                  2026-03-15,SKIP,\n\
                  2026-03-14,YES_MANUAL,\n\
                  2026-03-04,YES_AUTO,\n\
                  2026-03-03,2,\n",
        flags: &["--user", "0042"],
    },
    Layout {
        content: "Date,Read,\n2026-03-15,-1,\n2026-03-14,2,\n2026-03-04,1,\n2026-03-03,2,\n",
        flags: &["--user", "0042"],
    },
    Layout {
        content: "date,note\n3 Mar 2026,ran\n\"March 14, 2026\",swam\n",
        flags: &["--user", "0042"],
    },
    Layout {
        content: "sep=|\n\
                  id | user_id | day\r\
                  1 | =\"0042\" | 20260303\r\
                  id | user_id | day\r\
                  2 | 0042 | 46095\r",
        flags: &[],
    },
    Layout {
        content: "No.,date,pages\n1,2026-03-03,1\n2,2026-03-04,0\n3,2026-03-14,2\n",
        flags: &["--user", "0042", "--values", "amounts"],
    },
    Layout {
        content: "2026-03-03,YES_MANUAL\n2026-03-04,NO\n2026-03-14,YES_MANUAL\n",
        flags: &["--user", "0042", "--date-column", "1"],
    },
    Layout {
        content: "id,date,zone\n0042,2026-03-03,NULL\n0042,2026-03-14,UTC\n",
        flags: &[],
    },
    Layout {
        content: "user,date,zone\n0042,2026-03-03,North\n0042,2026-03-14,South\n",
        flags: &["--zone-column", "none"],
    },
    Layout {
        content: "2026-03-03,0042\n2026-03-14,0042\n",
        flags: &["--date-column", "1", "--user-column", "2"],
    },
    Layout {
        content: "wer,wann\n0042,03/03/26\n0042,14/03/26\n",
        flags: &[
            "--date-column",
            "Wann",
            "--user-column",
            "wer",
            "--date-order",
            "dmy",
        ],
    },
    Layout {
        content: "user,date\n0042,2026-03-03\n,2026-03-05\n0042,2026-03-14\nTotal,2\n",
        flags: &["--skip-bad-rows"],
    },
    Layout {
        content: "id,user_id,sign_date,points,streak_days,ip,device_type,name,created_at\n\
                  1,0042,2026-03-03,0,1,10.0.0.1,ios,A,2026-03-05 08:00:00\n\
                  2,0042,2026-03-14,10,1,10.0.0.2,web,A,2026-03-14 08:00:00\n",
        flags: &[],
    },
    Layout {
        content: "user,birthday,attendance_date,created_at\n\
                  0042,1990-01-01,2026-03-03,2026-03-05 08:00\n\
                  0042,1990-01-01,2026-03-14,2026-03-15 08:00\n",
        flags: &["--date-column", "attendance_date"],
    },
    Layout {
        content: "whole_date,date,weekday,time,mood\n\
                  2026-03-03,March 3,Tuesday,8:00 PM,good\n\
                  2026-03-14,March 14,Saturday,9:00 PM,bad\n",
        flags: &["--user", "0042"],
    },
    Layout {
        content: "会员ID,开卡日期,签到时间,tenant_id,是否补签\n\
                  0042,2024-01-05,2026-03-03 10:00,0,是\n\
                  0042,2024-01-05,2026-03-14 10:00,0,否\n",
        flags: &[],
    },
    Layout {
        content: "user,date,status\n0042,2026-03-03,1\n0042,2026-03-04,skip\n0042,2026-03-14,1\n",
        flags: &[],
    },
    Layout {
        content: "user,Time (UTC),zone\n0042,2026-03-02 23:30,Asia/Tokyo\n0042,2026-03-14 01:00,\n",
        flags: &[],
    },
    Layout {
        content: "Datum\n2026-03-03\n2026-03-14\n",
        flags: &["--user", "0042"],
    },
    Layout {
        content: " user_id |    day\n\
                  ---------+------------\n    \
                  0042 | 2026-03-03\n    \
                  0042 | 2026-03-14\n\
                  (2 rows)\n",
        flags: &[],
    },
    Layout {
        content: "mysql> select uid, day from signs;\n\
                  +------+------------+\n\
                  | uid  | day        |\n\
                  +------+------------+\n\
                  | 0042 | 2026-03-03 |\n\
                  | 0042 | 2026-03-14 |\n\
                  +------+------------+\n\
                  2 rows in set (0.00 sec)\n\nmysql> ",
        flags: &[],
    },
    Layout {
        content: "┌──────┬────────────┐\n\
                  │ user │    date    │\n\
                  ├──────┼────────────┤\n\
                  │ 0042 │ 2026-03-03 │\n\
                  │ 0042 │ 2026-03-14 │\n\
                  └──────┴────────────┘\n",
        flags: &[],
    },
    Layout {
        content: "note      user  date\n\
                  --------  ----  ----------\n\
                  跑步 5km  0042  2026-03-03\n          \
                  0042  2026-03-14\n",
        flags: &[],
    },
];

async fn assert_imported(daybit: &Daybit, content: &[u8], flags: &[&str]) {
    let file = daybit.file("days.csv", content);
    daybit.cli(&[&["import", file], flags].concat()).await;

    let wanted = json!({ "points": 0, "streak": { "total": 2 }, "month": { "checked": [3, 14] } });
    let found = daybit.user("0042").get("?month=2026-03").await.ok();
    assert!(
        holds(&found, &wanted),
        "{}\n{found}",
        String::from_utf8_lossy(content)
    );

    daybit.user("0042").erase().await.is(204);
}

#[tokio::test]
async fn every_layout_gives_the_same_days() {
    let daybit = Daybit::start("").await;
    for Layout { content, flags } in LAYOUTS {
        assert_imported(&daybit, content.as_bytes(), flags).await;
    }
    daybit
        .get("/v1/operations")
        .await
        .has(json!({ "users": 0 }));
}

#[tokio::test]
async fn other_encodings_come_by_flag_or_byte_order_mark() {
    let daybit = Daybit::start("").await;

    let (gbk, ..) = encoding_rs::GBK.encode(CHINESE_TSV);
    let file = daybit.file("gbk.csv", &gbk);
    let refusal = daybit.cli_refusal(&["import", file]).await;
    assert!(refusal.contains("--encoding"));
    assert_imported(&daybit, &gbk, &["--encoding", "gbk"]).await;

    let utf_16: Vec<u8> = format!("\u{feff}{CHINESE_TSV}")
        .encode_utf16()
        .flat_map(u16::to_le_bytes)
        .collect();
    assert_imported(&daybit, &utf_16, &[]).await;
}

#[tokio::test]
async fn a_bad_or_ambiguous_file_imports_nothing_and_says_why() {
    let daybit = Daybit::start("").await;
    for (content, named) in [
        ("user,date\n1,05/06/2026\n1,05/07/2026\n", "--date-order"),
        (
            "user,date\n1,13/06/2026\n1,06/14/2026\n",
            "line 3 is not day-first",
        ),
        (
            "user,date\n1,2026-02-27\n1,2026-02-30\n",
            r#"line 3: "2026-02-30""#,
        ),
        (
            "Title\r\n\r\nuser,date,note\r\n\r\n1,2026-02-27,\"a\r\nb\"\r\n1,never,\r\n",
            r#"line 7: "never""#,
        ),
        (
            "user,date,note\n1,2026-02-26,\"oops\n1,2026-02-27,fine\n",
            "line 2: a quote is not closed",
        ),
        ("Date,Read\n2026-03-14,YES_MANUAL\n", "--user"),
        ("user,date,zone\n1,2026-02-27,Beijing\n", "Beijing"),
        ("user,date\n1.23457E+17,2026-02-27\n", "rounded"),
        ("user,date,date\n1,2026-02-27,2026-02-28\n", "--date-column"),
        ("id,patient,date\n1,77,2026-02-27\n", "--user-column"),
        ("1,2026-02-27\n", "--user-column 1"),
        (
            "user,date,created_at\n1,27 Feb,2026-02-28\n",
            "Which column holds the day",
        ),
        (
            "user,from,to\n1,2026-02-27,2026-02-28\n",
            "--date-column from",
        ),
    ] {
        let file = daybit.file("days.csv", content);
        let refusal = daybit.cli_refusal(&["import", file]).await;
        assert!(refusal.contains(named), "{content}\n{refusal}");
    }

    daybit
        .get("/v1/operations")
        .await
        .has(json!({ "users": 0 }));
}

#[tokio::test]
async fn a_file_that_is_no_table_is_named_for_what_it_is() {
    let daybit = Daybit::start("").await;
    let kinds: [(&[u8], &str); 11] = [
        (b"", "is empty"),
        (b"\xef\xbb\xbf\r\n", "is empty"),
        (b"\x1f\x8b\x08\0\0\0", "gzip"),
        (b"PK\x03\x04", "damaged, or cut short"),
        (b"SQLite format 3\0", "SQLite database"),
        (b"REDIS0011\xfa", "--from-redis"),
        (b"--\n-- PostgreSQL database dump\n--\n", "SQL dump"),
        (b"-- MySQL dump 10.13\n", "SQL dump"),
        (b"INSERT INTO t VALUES (7, '2026-03-03');", "SQL dump"),
        (br#"[{"user": 7, "date": "2026-03-03"}]"#, "is JSON"),
        (br#"{"user": 7, "date": "2026-03-03"}"#, "is JSON"),
    ];
    for (content, named) in kinds {
        let file = daybit.file("days", content);
        let refusal = daybit.cli_refusal(&["import", file]).await;
        assert!(refusal.contains(named), "{named}: {refusal}");
    }
}

#[tokio::test]
async fn a_days_amounts_add_up_and_have_to_reach_the_tracks_goal() {
    let daybit = Daybit::start("[tracks.reading]\ngoal = 20").await;
    let file = daybit.file(
        "days.csv",
        "user,time,minutes\n\
         7,2026-03-01 08:00,12.5\n\
         7,2026-03-02 08:00,19\n\
         7,2026-03-03 08:00,30\n\
         7,2026-03-01 21:00,7.5\n",
    );
    let import = ["import", file, "--track", "reading"];
    let by_goal = [&import[..], &["--value-column", "minutes"]].concat();
    let by_flag = [&import[..], &["--at-least", "25"]].concat();

    for (command, checked) in [(by_flag, json!([3])), (by_goal, json!([1, 3]))] {
        let output = daybit.try_cli(&command).await;
        assert!(
            output.stderr.contains("days with less than"),
            "{}",
            output.stderr
        );
        let state = daybit.get("/v1/users/7?track=reading&month=2026-03").await;
        assert_eq!(state.ok()["month"]["checked"], checked);
    }
}

#[tokio::test]
async fn a_dry_run_counts_a_day_once_however_far_apart_its_rows_are() {
    let daybit = Daybit::start("").await;
    // More than one request holds.
    let rows = "1,2026-03-03\n".repeat(250_000);
    let file = daybit.file("days.csv", format!("user,date\n{rows}"));
    let report = daybit.cli(&["import", file, "--dry-run"]).await;
    assert!(report.starts_with("added 1, existing 249999,"), "{report}");
}

#[tokio::test]
async fn it_reports_what_it_did_and_can_be_repeated() {
    let daybit = Daybit::start("").await;
    daybit.user("1").check_in().await.is(201);
    let file = daybit.file(
        "days.csv",
        "user,date\n1,2026-08-06\n1,2026-08-07\n2,2026-08-07\n",
    );

    let dry_run = daybit.cli(&["import", file, "--dry-run"]).await;
    assert!(dry_run.starts_with("added 2, existing 1, rejected 0 (dry run"));

    let first = daybit.try_cli(&["import", file]).await;
    assert_eq!(first.stdout, "added 2, existing 1, rejected 0\n");
    assert!(first.stderr.contains("without a zone: 2"));

    let again = daybit.try_cli(&["import", file, "--zone", "UTC"]).await;
    assert!(again.succeeded);
    assert_eq!(again.stdout, "added 0, existing 3, rejected 0\n");
    let account = [
        "rows read: 3, with ',' between cells and the header on line 1",
        r#"  column 1 "user": the user"#,
        r#"  column 2 "date": the day"#,
        "  every row is a checked day",
    ];
    assert_eq!(Vec::from_iter(again.stderr.lines().take(4)), account);

    let file = daybit.file("days.csv", "user,date\n1,2026-08-05\n1,2026-08-08\n");
    let refusal = daybit.cli_refusal(&["import", file]).await;
    assert!(
        refusal.contains("added 1, existing 0, rejected 1"),
        "{refusal}"
    );
    assert!(
        refusal.contains("2026-08-08 of 1: day_in_future"),
        "{refusal}"
    );
}

/// `try_cli` fails the test on a crash.
#[tokio::test]
async fn a_mangled_file_gets_a_report_or_a_reason() {
    const ODD_BYTES: &[u8] = b"\",;\t\r\n\0\xff09-/:. ";

    let daybit = Daybit::start("").await;
    let mut dice = StdRng::seed_from_u64(6);
    for Layout { content, flags } in LAYOUTS.iter().cycle().take(84) {
        let mut bytes = content.as_bytes().to_vec();
        for _ in 0..dice.random_range(1..5) {
            let at = dice.random_range(0..bytes.len());
            bytes[at] = ODD_BYTES[dice.random_range(0..ODD_BYTES.len())];
        }

        let file = daybit.file("days.csv", bytes);
        let words = [&["import", file, "--dry-run"], *flags].concat();
        let output = daybit.try_cli(&words).await;
        let printed = format!("{}{}", output.stdout, output.stderr);
        if output.succeeded {
            assert!(output.stdout.starts_with("added"), "{printed}");
        } else {
            assert!(output.stderr.contains("daybit: "), "{printed}");
        }
    }
}
