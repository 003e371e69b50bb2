//! Columns that may decide which rows count: the import asks, and the answer gives the right days.

use crate::harness::*;

/// In each, user `7` has checked 1 and 3 March 2026, and no other day.
struct Case {
    /// `@1` stands for 1 March, and so on. Spaces stand for line breaks.
    table: &'static str,
    flags: &'static str,
    /// What the question has to show.
    shown: &'static [&'static str],
    answer: &'static str,
}

const CASES: &[Case] = &[
    Case {
        table: "user,date,status 7,@1,1 7,@2,2 7,@3,1",
        flags: "",
        shown: &[r#""1" (2), "2" (1)"#, "--where status=VALUE"],
        answer: "--where status=1",
    },
    Case {
        table: "user,date,status 7,@1,0 7,@2,500 7,@3,0",
        flags: "",
        shown: &[r#""500" (1)"#],
        answer: "--where status=0",
    },
    Case {
        table: "user,date,status 7,@1,Granted 7,@2,denied 7,@3,manual",
        flags: "",
        shown: &[r#""denied" (1)"#],
        answer: "--where STATUS=granted --where 3=manual",
    },
    Case {
        table: "user,date,done 7,@1,√ 7,@2,x 7,@3,√",
        flags: "",
        shown: &[r#""x" (1)"#],
        answer: "--where done=√",
    },
    Case {
        table: "HabitName,CalendarDate,Value Read,@1,1 Read,@2,0 Read,@3,1 Tea,@2,1",
        flags: "--user 7",
        shown: &[r#""Read" (3), "Tea" (1)"#, "--where HabitName=VALUE"],
        answer: "--where HabitName=Read",
    },
    Case {
        table: "name,date Read,@1 Tea,@2 Read,@3",
        flags: "--user 7",
        shown: &["which habit"],
        answer: "--where name!=Tea",
    },
    Case {
        table: "Date,Read,Done, @1,2,-1, @2,1,2, @3,2,2, @4,0,2,",
        flags: "--user 7",
        shown: &["--value-column Read", "--value-column Done"],
        answer: "--value-column Read",
    },
    Case {
        table: "@1,2 @2,1 @3,2 @4,0",
        flags: "--user 7 --date-column 1",
        shown: &["--values loop"],
        answer: "--values loop",
    },
    Case {
        table: "user,date,value 7,@1,4 7,@2,0 7,@3,1",
        flags: "",
        shown: &["--values amounts"],
        answer: "--values amounts",
    },
    Case {
        table: "user,date,came 7,@1,yes 7,@2,no 7,@3,yes",
        flags: "",
        shown: &[r#""no" (1)"#, "--value-column came"],
        answer: "--value-column came",
    },
    Case {
        table: "user,date,minutes 7,@1,25 7,@2,0 7,@3,5",
        flags: "",
        shown: &["--value-column minutes"],
        answer: "--value-column minutes",
    },
    Case {
        table: "user,date,is_deleted 7,@1,0 7,@2,1 7,@3,0",
        flags: "",
        shown: &["--where is_deleted=VALUE"],
        answer: "--where is_deleted=0",
    },
    Case {
        table: r"user,date,deleted_at 7,@1,NULL 7,@2,@4 7,@3,\N",
        flags: "",
        shown: &[r#""" (2)"#],
        answer: "--where deleted_at=",
    },
    Case {
        table: "user,date,Ergebnis 7,@1,erledigt 7,@2,verpasst 7,@3,erledigt",
        flags: "",
        shown: &[r#""verpasst" (1)"#],
        answer: "--where Ergebnis=erledigt",
    },
    Case {
        table: "user,date,student_status 7,@1,present 7,@2,absent 7,@3,present",
        flags: "",
        shown: &[r#""absent" (1)"#],
        answer: "--where student_status=present",
    },
    Case {
        table: "user,date,class_attended 7,@1,yes 7,@2,no 7,@3,yes",
        flags: "",
        shown: &["--value-column class_attended"],
        answer: "--value-column class_attended",
    },
    Case {
        table: "user,date,completed_at 7,@1,@1T09:00 7,@2,NULL 7,@3,@3T09:00",
        flags: "",
        shown: &["--where 'completed_at!='"],
        answer: "--where completed_at!=",
    },
    Case {
        table: "user,completed_at,created_at 7,@1,@1 7,@3,@1",
        flags: "",
        shown: &["both fit"],
        answer: "--date-column completed_at",
    },
    Case {
        table: "date,frozen @1,0 @2,1 @3,0",
        flags: "--user 7",
        shown: &["--where frozen=VALUE"],
        answer: "--where frozen=0",
    },
    Case {
        table: "entry_type,date,page done,@1,0 skipped_manually,@2,0 done,@3,0 missed,@4,0",
        flags: "--user 7",
        shown: &["--where entry_type=VALUE"],
        answer: "--where entry_type=done --where entry_type=skipped_manually",
    },
    Case {
        table: "Date,Glasses, @1,1, @2,0, @3,3, @3,8,",
        flags: "--user 7",
        shown: &["--values amounts"],
        answer: "--values amounts",
    },
    Case {
        table: "user,date,door 7,@1,north 7,@3,north 7,@3,south",
        flags: "",
        shown: &["--where door=VALUE", "--ignore-column door"],
        answer: "--ignore-column door",
    },
];

fn import<'a>(daybit: &Daybit, table: &str, flags: &[&'a str]) -> Vec<&'a str> {
    let content = table.replace(' ', "\n").replace('@', "2026-03-0");
    let mut words = vec!["import", daybit.file("days.csv", content)];
    words.extend(flags.iter().flat_map(|flags| flags.split_whitespace()));
    words
}

#[tokio::test]
async fn it_asks_and_imports_nothing_until_it_has_the_answer() {
    let daybit = Daybit::start("").await;
    let user = daybit.user("7");
    for case in CASES {
        let table = case.table;
        let question = daybit
            .cli_refusal(&import(&daybit, table, &[case.flags]))
            .await;
        for words in case.shown {
            assert!(question.contains(words), "{table}\n{question}");
        }
        for hint in ["none", "--skip-bad-rows"] {
            assert!(!question.contains(hint), "{table}\n{question}");
        }
        user.state().await.has(json!({ "streak": { "total": 0 } }));

        daybit
            .cli(&import(&daybit, table, &[case.flags, case.answer]))
            .await;
        let found = user.get("?month=2026-03").await.ok();
        assert_eq!(found["month"]["checked"], json!([1, 3]), "{table}");
        user.erase().await.is(204);
    }
}

#[tokio::test]
async fn it_never_offers_to_ignore_a_status_a_habit_or_a_no() {
    let daybit = Daybit::start("").await;
    for table in [
        "user,date,status 7,@1,1 7,@2,2",
        "user,date,habit 7,@1,Read 7,@2,Tea",
        "user,date,deleted 7,@1,1 8,@1,1",
        "user,date,task_status 7,@1,failed 8,@1,failed",
        "user,date,came 7,@1,yes 7,@2,no",
    ] {
        let question = daybit.cli_refusal(&import(&daybit, table, &[])).await;
        assert!(question.contains("--where"), "{question}");
        assert!(!question.contains("--ignore-column"), "{question}");
    }
}

#[tokio::test]
async fn a_value_far_down_the_file_is_asked_about_too() {
    let daybit = Daybit::start("").await;
    let table = format!("user,date,came {} 7,@2,no", "7,@1,yes ".repeat(5000));
    let question = daybit.cli_refusal(&import(&daybit, &table, &[])).await;
    assert!(question.contains(r#""yes" (5000), "no" (1)"#), "{question}");
}

#[tokio::test]
async fn a_value_that_no_row_has_is_taken_for_a_mistake() {
    let daybit = Daybit::start("").await;
    let table = "user,date,habit 7,@1,Read 7,@2,Tea";
    for flag in ["--where habit=Raed", "--where habit!=Tee"] {
        let refusal = daybit.cli_refusal(&import(&daybit, table, &[flag])).await;
        assert!(
            refusal.contains(r#"holds "Read" (1), "Tea" (1)"#),
            "{refusal}"
        );
    }
}

#[tokio::test]
async fn it_says_how_it_read_the_file_and_a_skipped_day_keeps_the_streak() {
    let daybit = Daybit::start("").await;
    let table = "Date,Read,Walk, @1,2,-1, @2,3,2, @3,2,2, @4,1,0,";
    let flags = ["--user 7 --value-column Read --zone UTC"];
    let output = daybit.try_cli(&import(&daybit, table, &flags)).await;

    let account = [
        "rows read: 4, with ',' between cells and the header on line 1",
        r#"  column 1 "Date": the day"#,
        r#"  column 2 "Read": whether the day was checked, in Loop Habit Tracker's codes"#,
        r#"    checked: "2" (2)"#,
        r#"    excused: "3" (1)"#,
        r#"    not checked: "1" (1)"#,
        r#"  column 3 "Walk": ignored"#,
        "  every row is user 7's",
    ];
    assert_eq!(Vec::from_iter(output.stderr.lines()), account);
    let state = daybit.user("7").state().await;
    state.has(json!({ "streak": { "longest": 2, "total": 2 } }));
}
