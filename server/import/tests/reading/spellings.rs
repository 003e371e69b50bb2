//! The same days, in the many ways in which people write them.

use crate::harness::*;

#[test]
fn yes_and_no() {
    for (yes, no) in [
        ("Yes", "No"),
        ("TRUE", "FALSE"),
        ("1", "0"),
        ("1.0", "0.0"),
        ("t", "f"),
        ("是", "否"),
        ("✓", ""),
        ("√", "×"),
        ("Present", "Absent"),
        ("y", "NULL"),
    ] {
        let content = table(&format!("user,date,done 7,@1,{yes} 7,@2,{no} 7,@3,{yes}"));
        assert_eq!(read(&content, "").unwrap(), RIGHT, "{yes}");
        assert_eq!(
            read_for_goal(&content, "", Some(20)).unwrap(),
            RIGHT,
            "{yes}"
        );
    }
}

#[test]
fn amounts() {
    for [first, too_little, third] in [
        ["1200.5", "999.99", "1000"],
        ["1200,5", "999,99", "1000"],
        ["1,200.5", "999.99", "1,000"],
        ["1.200,5", "999,99", "1.000"],
        ["1 200", "n/a", "1\u{a0}000"],
        ["1.2005e+03", "9.9e2", "1E3"],
        ["+1200", "-5000", "1'000"],
    ] {
        let content = format!(
            "user;date;steps\n7;2026-03-01;{first}\n7;2026-03-02;{too_little}\n7;2026-03-03;{third}"
        );
        assert_eq!(read(&content, "--at-least 1000").unwrap(), RIGHT, "{first}");
        let by_goal = read_for_goal(&content, "--value-column steps", Some(1000));
        assert_eq!(by_goal.unwrap(), RIGHT, "{first}");
    }
}

#[test]
fn ids_that_a_spreadsheet_has_formatted() {
    for id in ["1001.0", "1001,00", "1,001", "1.001", "1 001"] {
        let content = format!("user;date\n{id};2026-03-01");
        assert_eq!(
            hints(&question(&content, "")),
            ["--ids numbers", "--ids text"]
        );
        assert_eq!(read(&content, "--ids numbers").unwrap(), "1001@1");
        assert_eq!(read(&content, "--ids text").unwrap(), format!("{id}@1"));
    }
}

#[test]
fn days_across_the_top() {
    for (short, flags) in [
        ("姓名,2026/3/1,2026/3/2,2026/3/3 7,√,,√", ""),
        (
            "Attendance From,@1,to,@3 No.,Student,@1,@2,@3,Total 1,7,1,0,1,2 2,8,0,0,0,0",
            "",
        ),
        (
            "序号,工号,姓名,部门,@1,@2,@3 ,,,,日,一,二 1,7,甲,销售,是,否,是",
            "",
        ),
        ("user,@1,@2,@3 7,25,5,20", "--at-least 20"),
        ("user,@1,@2,@3 7,45000,500,30000", "--at-least 8000"),
        ("name,3月1日,3月2日,3月3日 7,√,×,√", "--month 2026-03"),
        (
            "name,1-Mar,2-Mar,3-Mar ,Sun,Mon,Tue 7,y,n,y",
            "--month 2026-03",
        ),
        ("name,27,28,1,2,3 7,,,√,,√", "--month 2026-02"),
        ("name,@1,@2,@3 7,√,,√ Total,1,0,1", "--skip-bad-rows"),
    ] {
        let days = read(table(short), flags).map_err(|error| error.to_string());
        assert_eq!(days.as_deref(), Ok(RIGHT), "{short}");
    }
    let with_leave = table("name,@1,@2 7,√,请假");
    assert_eq!(read(with_leave, "").unwrap(), "7@1 7@2:excused");
}

#[test]
fn a_mark_under_a_day_that_the_month_lacks_is_not_moved_to_another() {
    let content = table("name,27,28,29,30 7,,,√,√");
    let days = read(content, "--month 2026-02").map_err(|error| error.to_string());
    assert!(days.is_err(), "{days:?}");
}

#[test]
fn a_second_table_is_not_read_as_the_first() {
    for (short, flags) in [
        (
            "Date,Read,Tea @1,y,n Date,Tea,Read @2,y,n",
            "--user 7 --value-column Read",
        ),
        (
            "Date,Run(km) @1,5 Date,Run(m) @2,5",
            "--user 7 --value-column 2 --at-least 3",
        ),
        (
            "name,1,2,3 7,√,, April,,, name,1,2,3 7,,√,",
            "--month 2026-03",
        ),
        (
            "name,@1,@2 7,√, name,2026-04-01,2026-04-02 7,,√",
            "--skip-bad-rows",
        ),
    ] {
        let refusal = refusal(table(short), flags);
        assert!(
            refusal.contains("starts another table of days"),
            "{refusal}"
        );
    }
    let joined = table("name,@1,@3 7,√, name,@1,@3 7,,√");
    assert_eq!(read(joined, "").unwrap(), RIGHT);
}
