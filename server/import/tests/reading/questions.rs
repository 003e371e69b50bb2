//! What is asked, what is not, and where each hint leads.

use daybit_import::Question;

use crate::harness::*;

/// A table, the flags that it is first read with, and the hints that lead to [`RIGHT`] in turn.
const ASKED: &[(&str, &str, &[&str])] = &[
    (
        "user,date,status 7,@1,1 7,@2,2 7,@3,1",
        "",
        &["--where status=1"],
    ),
    (
        "user,date,status 7,@1,0 7,@2,500 7,@3,0",
        "",
        &["--where status=0"],
    ),
    ("user,date,status 7,@1,0 7,@3,0", "", &["--where status=0"]),
    (
        "user,date,status 7,@1,NULL 7,@2,failed 7,@3,NULL",
        "",
        &["--where status="],
    ),
    (
        "user,date,status 7,@1,ok 7,@2,it's_off 7,@3,ok",
        "",
        &[r"--where 'status!=it'\''s_off'"],
    ),
    (
        "user,date,done 7,@1,√ 7,@2,x 7,@3,√",
        "",
        &["--where 'done!=x'"],
    ),
    (
        "user,date,mark 7,@1,P 7,@2,A 7,@3,p",
        "",
        &["--where mark=P"],
    ),
    (
        "user,date,Ergebnis 7,@1,erledigt 7,@2,verpasst 7,@3,erledigt",
        "",
        &["--where Ergebnis=erledigt"],
    ),
    (
        "user,date,came 7,@1,yes 7,@2,no 7,@3,yes",
        "",
        &["--value-column came"],
    ),
    (
        "user,date,device_result 7,@1,ok 7,@2,failed 7,@3,ok",
        "",
        &["--value-column device_result"],
    ),
    (
        "user,date,is_deleted 7,@1,0 7,@2,1 7,@3,0",
        "",
        &["--where is_deleted=0"],
    ),
    (
        "user,date,done,is_deleted 7,@1,1,0 7,@2,1,1 7,@3,1,0 7,@4,0,0",
        "",
        &["--where is_deleted=0"],
    ),
    (
        r"user,date,deleted_at 7,@1,NULL 7,@2,@4 7,@3,\N",
        "",
        &["--where deleted_at="],
    ),
    (
        "user,date,completed_at 7,@1,@1T09:00 7,@2,NULL 7,@3,@3T09:00",
        "",
        &["--where 'completed_at!='"],
    ),
    (
        "user,date,habit_id 7,@1,5 7,@2,6 7,@3,5",
        "",
        &["--where habit_id=5"],
    ),
    (
        "user,date,door 7,@1,north 7,@3,north 7,@3,south",
        "",
        &["--ignore-column door"],
    ),
    (
        "user,date,task_status 7,@1,failed 7,@3,failed",
        "",
        &["--ignore-column task_status"],
    ),
    (
        "user,date,minutes 7,@1,20 7,@2,0 7,@3,15 7,@4,n/a",
        "",
        &["--value-column minutes"],
    ),
    (
        "user,date,minutes 7,@1,20 7,@2,ill 7,@3,15 7,@4,0",
        "",
        &["--value-column minutes", "--where 'minutes!=ill'"],
    ),
    (
        "user,date,value 7,@1,4 7,@2,0 7,@3,1",
        "",
        &["--values amounts"],
    ),
    (
        "user,date,value 7,@1,4 7,@2,1 7,@3,2",
        "",
        &["--at-least <N>"],
    ),
    (
        "user,date,km,steps 7,@1,3,0 7,@2,1,900 7,@3,2,0",
        "--at-least 2",
        &["--value-column km"],
    ),
    (
        "user;date;km 7;@1;2,500 7;@2;1,999 7;@3;3",
        "--at-least 2",
        &["--decimal-mark comma"],
    ),
    (
        "user;date;steps 7;@1;2,500 7;@2;999 7;@3;1,000",
        "--at-least 1000",
        &["--decimal-mark point"],
    ),
    (
        "user,date,habit,minutes 7,@1,Read,5 7,@2,Tea,5 7,@3,Read,9 7,@4,Read,0",
        "",
        &["--where habit=Read", "--value-column minutes"],
    ),
    (
        "user,completed_at,created_at 7,@1,@1 7,@3,@1",
        "",
        &["--date-column completed_at"],
    ),
    (
        "user,date 7,01/03/2026 7,03/03/2026",
        "",
        &["--date-order dmy"],
    ),
    ("user,date 7.0,@1 7.0,@3", "", &["--ids numbers"]),
    ("user,date 7,@1 7,never 7,@3 7", "", &["--skip-bad-rows"]),
    (
        "user,date,zone 7,@1,North 7,@3,South",
        "",
        &["--zone-column none"],
    ),
    (
        "id,patient,date 1,7,@1 2,7,@3",
        "",
        &["--user-column patient"],
    ),
    ("7,@1 7,@3", "", &["--user-column 1"]),
    ("date,Read @1,yes @2,no @3,yes", "", &["--user <ID>"]),
    (
        "date,frozen @1,0 @2,1 @3,0",
        "--user 7",
        &["--where frozen=0"],
    ),
    (
        "name,date Read,@1 Tea,@2 Read,@3",
        "--user 7",
        &["--where name=Read"],
    ),
    (
        "HabitName,Day,Value Read,@1,1 Read,@2,0 Read,@3,1 Tea,@2,1",
        "--user 7",
        &["--where HabitName=Read"],
    ),
    (
        "HabitName,Day,Value Read,@1,1 Read,@2,0 Read,@3,1 Tea,@2,1",
        "--user 7 --value-column Value",
        &["--where HabitName=Read"],
    ),
    (
        "Date,Read,Plan,Water @1,Yes,Yes,No @2,No,No,Yes @3,Yes,No,Yes",
        "--user 7",
        &["--value-column Read"],
    ),
    (
        "Date,Read,Walk @1,Yes,Yes @3,Yes,No",
        "--user 7",
        &["--value-column Read"],
    ),
    (
        "Date,Read,Notes @1,Yes,Yes @2,No,Yes @3,Yes,No",
        "--user 7",
        &["--value-column Read"],
    ),
    (
        "Date,Read,Walk @1,x, @2,,x @3,x,x",
        "--user 7",
        &["--value-column Read", "--where Read=x"],
    ),
    (
        "Date,Read,Done, @1,2,-1, @2,1,2, @3,2,2, @4,0,2,",
        "--user 7",
        &["--value-column Read"],
    ),
    (
        "@1,2 @2,1 @3,2 @4,0",
        "--user 7",
        &["--value-column 2", "--values loop"],
    ),
    (
        "Date,Value,Notes @1,2000, @2,1000, @3,3000,",
        "--user 7",
        &["--values loop", "--at-least <N>"],
    ),
    (
        "Date,Value,Notes @1,2000, @2,1000, @3,3000,",
        "--user 7 --at-least 2",
        &["--values loop"],
    ),
    ("name,@1,@2,@3 7,P,A,P", "", &["--where value=P"]),
    ("name,1,2,3 7,√,,√", "", &["--month <YYYY-MM>"]),
    (
        "habit,@1,@2,@3 Read,1,0,1 Tea,0,1,0",
        "--user 7",
        &["--where habit=Read"],
    ),
    (
        "name,month,@1,@2,@3 7,March,1,0,1 7,April,0,1,0",
        "",
        &["--where month=March"],
    ),
    (
        "班级,姓名,@1,@2,@3 一班,7,√,,√ 二班,7,,√,",
        "",
        &["--where 班级=一班"],
    ),
    (
        "手机号,姓名,日期 7,张伟,@1 7,张伟,@3",
        "",
        &["--user-column 手机号"],
    ),
    (
        "name,@1,@2,@3,@4 7,08:59,,09:01,absent",
        "",
        &["--where 'value!='"],
    ),
    (
        "user,date,note 7,@1,good 7,@2,absent 7,@3,fine",
        "",
        &["--value-column note", "--where 'note!='"],
    ),
    (
        "user,date,minutes,is_deleted 7,@1,40,0 7,@2,50,1 7,@3,30,0",
        "--at-least 30",
        &["--value-column minutes", "--where is_deleted=0"],
    ),
    (
        "user,date,minutes 7,@1,40 7,@2,1h 7,@3,40",
        "--at-least 30",
        &["--where 'minutes!=1h'"],
    ),
    (
        "user,date,absent 7,@1,yes 7,@3,yes",
        "",
        &["--ignore-column absent"],
    ),
    (
        "日期,是否迟到 @1,是 @3,否",
        "--user 7",
        &["--ignore-column 是否迟到"],
    ),
    (
        "user,last_sign_date 7,@1 7,@3",
        "",
        &["--date-column last_sign_date"],
    ),
    (
        "user,date,zone,tz 7,@1,UTC,UTC 7,@3,UTC,UTC",
        "",
        &["--zone-column tz"],
    ),
];

/// What a user would type for a hint's placeholder.
fn filled_in(hint: &str) -> String {
    let typed = [("<ID>", "7"), ("<N>", "2"), ("<YYYY-MM>", "2026-03")];
    let fill =
        |hint: String, (placeholder, value): (&str, &str)| match hint.strip_suffix(placeholder) {
            Some(start) => format!("{start}{value}"),
            None => hint,
        };
    typed.into_iter().fold(hint.into(), fill)
}

#[test]
fn the_hints_lead_to_the_right_days() {
    for (short, flags, answers) in ASKED {
        let mut flags = flags.to_string();
        for answer in *answers {
            let question = question(table(short), &flags);
            assert!(
                hints(&question).contains(&answer.to_string()),
                "{short}\n{question}"
            );
            flags = format!("{flags} {}", filled_in(answer));
        }
        let days = read(table(short), &flags).map_err(|error| error.to_string());
        assert_eq!(days.as_deref(), Ok(RIGHT), "{short}");
    }
}

/// Follows every hint, and every hint of the questions after it.
fn follow_all(content: &str, flags: &str, given: &[String]) {
    let Err(error) = read(content, &format!("{flags} {}", given.join(" "))) else {
        return;
    };
    let question: Question = error
        .downcast()
        .unwrap_or_else(|error| panic!("{content}\n{given:?} is refused: {error}"));
    assert!(!question.answers.is_empty(), "{content}\n{question}");
    for hint in hints(&question).iter().map(|hint| filled_in(hint)) {
        assert!(!given.contains(&hint), "{content}\n{hint} is offered again");
        if !["COLUMN", "VALUE"]
            .iter()
            .any(|placeholder| hint.contains(placeholder))
        {
            follow_all(content, flags, &[given, &[hint]].concat());
        }
    }
}

#[test]
fn no_hint_is_refused_or_leads_in_a_circle() {
    for (short, flags, _) in ASKED {
        follow_all(&table(short), flags, &[]);
    }
}

#[test]
fn a_question_fits_on_one_screen() {
    let long = "a long heading, or a long value "
        .repeat(20)
        .replace(',', "");
    let mut habits = String::from("date");
    let mut marks = String::from("user,date,mark");
    let mut bad_rows = String::from("user,date\n7,2026-03-01");
    for number in 0..300 {
        habits += &format!(",{long}{number}");
        marks += &format!("\n7,2026-03-01,{}{}", &long[..number % 50], number % 50);
        bad_rows += &format!("\n7,{long}");
    }
    habits += &format!(
        "\n2026-03-01{}\n2026-03-02{}",
        ",1".repeat(300),
        ",0".repeat(300)
    );

    for (content, flags) in [(habits, "--user 7"), (marks, ""), (bad_rows, "")] {
        let shown = question(content, flags).to_string();
        let screen_lines = shown.lines().map(|line| line.chars().count().div_ceil(120));
        assert!(screen_lines.sum::<usize>() <= 20, "{shown}");
    }
}

#[test]
fn ordinary_sign_in_tables_need_no_flags() {
    for short in [
        "id,user_id,sign_date,reward_points,continuous_days,is_makeup,ip_address,create_time,update_time \
         1,7,@1,0,1,0,10.0.0.1,@1T08:00,NULL 2,7,@3,10,2,1,10.0.0.2,@4T08:00,@5T08:00",
        "record_id,uid,sign_time,sign_month,deleted,tenant 91,7,@1T08:00,202603,0,acme 92,7,@3T09:00,202603,0,acme",
        "序号,会员ID,姓名,签到日期,获得积分,连续签到天数,是否补签,备注 1,7,甲,@1,5,1,否, 2,7,甲,@3,10,1,是,迟到",
        ",user,date,source,device_type 0,7,@1,app,ios 1,7,@3,web,mac",
        "user_id,attendance_day,created_at 7,@1,@1T08:00 7,@3,@3T08:00",
        "user_id,created_at,updated_at 7,@1T08:00,@2T08:00 7,@3T08:00,@4T08:00",
        "user,date,clock_in_time,Tag,status 7,@1,08:01,Sunday,normal 7,@3,08:30,Tuesday,normal",
        "EmployeeID,EmployeeName,Gender,Date 7,Ann,F,@1 7,Annie,F,@3",
        "user,date,status,zone,name 7,@1,checked,UTC,Otter 7,@3,made_up,UTC,Otter",
    ] {
        let days = read(table(short), "").map_err(|error| error.to_string());
        assert_eq!(days.as_deref(), Ok(RIGHT), "{short}");
    }
}

#[test]
fn a_row_that_does_not_line_up_with_the_header_is_never_read() {
    let comma_in_name = table("Date,Stretch,_then_walk,Read, @1,NO,YES_MANUAL, @2,YES_MANUAL,NO,");
    for flags in ["", "--skip-bad-rows"] {
        let refusal = refusal(
            &comma_in_name,
            &format!("--user 7 --value-column Read {flags}"),
        );
        assert!(
            refusal.contains("line 2: its cells (4) do not line up with the header (5)"),
            "{refusal}"
        );
    }
    for odd_row in ["7,@2,a,b,yes", "7,@2,yes"] {
        let content = table(&format!(
            "user,date,note,done 7,@1,,yes {odd_row} 7,@3,,yes"
        ));
        assert!(question(&content, "").evidence[0].starts_with("line 3: its cells"));
        assert_eq!(read(&content, "--skip-bad-rows").unwrap(), RIGHT);
    }
}

#[test]
fn two_empty_user_columns_are_still_offered() {
    let question = question(table("user,date,user ,@1,"), "");
    assert_eq!(hints(&question), ["--user-column 1", "--user-column 3"]);
}

#[test]
fn a_value_far_down_the_file_is_asked_about_too() {
    let content = table(&format!(
        "user,date,came {} 7,@2,no",
        "7,@1,yes ".repeat(5000)
    ));
    let question = question(content, "").to_string();
    assert!(question.contains(r#""yes" (5000), "no" (1)"#), "{question}");
}

#[test]
fn a_value_that_no_row_has_is_taken_for_a_mistake() {
    for flag in ["--where habit=Raed", "--where habit!=Tee"] {
        let refusal = refusal(table("user,date,habit 7,@1,Read 7,@2,Tea"), flag);
        assert!(
            refusal.contains(r#"holds "Read" (1), "Tea" (1)"#),
            "{refusal}"
        );
    }
}

#[test]
fn a_chosen_word_for_a_skipped_day_keeps_its_meaning() {
    let content = table("entry_type,date done,@1 skipped_manually,@2 missed,@3");
    let flags = "--user 7 --where entry_type=done --where entry_type=skipped_manually";
    assert_eq!(read(content, flags).unwrap(), "7@1 7@2:excused");
}

#[test]
fn an_amount_is_never_passed_over_once_a_threshold_is_set() {
    let content = table("user,date,minutes 7,@1,10 7,@3,10");
    assert_eq!(read(&content, "--at-least 20").unwrap(), "");
    assert!(
        read_for_goal(&content, "", Some(20))
            .unwrap_err()
            .is::<Question>()
    );
    assert!(refusal(table("user,date 7,@1"), "--at-least 20").contains("--value-column"));
}

#[test]
fn a_threshold_is_refused_for_what_is_no_plain_number() {
    let content = table("user,date,duration 7,@1,0:45 7,@2,0:10");
    let refusal = refusal(content, "--at-least 30 --value-column duration");
    assert!(refusal.contains("needs plain numbers"), "{refusal}");
}
