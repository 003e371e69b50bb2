//! Tables of opening balances.

use daybit_import::{Question, SourceBalances, When, read_balances};
use serde_json::json;

use crate::harness::{self, hints, source};
use crate::workbooks::workbook;

/// What most of the files here mean.
const RIGHT: &str = "007: 1500 points, 2 cards, 1 coupon, 2026-03-14; 8: 100 points, 0 cards";

fn read(content: impl AsRef<[u8]>, flags: &str) -> anyhow::Result<String> {
    let (input, options) = source(content, flags)?;
    let catalog = serde_json::from_value(json!({ "items": {
        "coupon": { "title": { "en": "Free delivery", "zh": "免邮券" } },
        "phone": { "stock": 3 },
        "ten": { "title": "Gift card (10)" },
        "voucher": { "codes": true },
    }}))?;
    let mut rows = Vec::new();
    read_balances(&input, &options, &catalog, |row| {
        rows.push(describe(&row));
        Ok(())
    })?;
    Ok(rows.join("; "))
}

fn describe(row: &SourceBalances) -> String {
    let (user, amounts) = (&row.user, &row.amounts);
    let mut text = format!("{user}: {} points, {} cards", amounts.points, amounts.cards);
    for (item, count) in amounts.items.iter() {
        text += &format!(", {count} {item}");
    }
    if let Some(When::Day(day)) = row.earned_on {
        text += &format!(", {day}");
    }
    text
}

#[track_caller]
fn question(content: &str) -> Question {
    let error = read(content, "").expect_err(content);
    error.downcast().expect(content)
}

#[test]
fn a_table_means_the_same_however_it_was_saved() {
    for content in [
        "user,points,cards,coupon,earned_on\n007,1500,2,1,2026-03-14\n8,100,0,0,\n",
        "\u{feff}Points by user;;;;\r\nExported;today;;;\r\n\r\n\
         User ID;POINTS;Make-up cards;Free delivery;Earned On\r\n\
         007;1.500,00;2;1;14.03.2026\r\n;;;;\r\n8;100,00;;;\r\n",
        "序号\t会员ID\t昵称\t积分余额\t补签卡\t免邮券\t获得日期\t备注\n\
         1\t007\t阿明\t1 500\t2\t1\t2026年3月14日\t老用户\n2\t8\t\t100\t0\t0\t\t\n",
        "uid,points,cards,items.coupon,voucher,earned_at\n\
         007,\"1,500\",2.0,1,0,3/14/2026\n\
         uid,points,cards,items.coupon,voucher,earned_at\n8,100.0,NULL,,,\n",
        " user | points | cards | coupon | earned_on\n------+--------+-------+--------+-----------\n\
         007 | 1.5000E+03 | 2 | 1 | 2026-03-14 00:00:00\n 8 | 100 | | |\n(2 rows)\n",
    ] {
        assert_eq!(read(content, "").expect(content), RIGHT);
    }
    let sheet = "user,points,cards,coupon,earned_on z7,#1500,#2,#1,d46095 #8,#100";
    assert_eq!(read(workbook("", &[("Sheet1", sheet)]), "").unwrap(), RIGHT);

    let (gbk, ..) = encoding_rs::GBK.encode("用户,积分\n7,5\n");
    assert_eq!(read(gbk, "--encoding gbk").unwrap(), "7: 5 points, 0 cards");
}

#[test]
fn the_largest_balance_keeps_every_digit() {
    let found = read("user,points\n7,999999999999999", "").unwrap();
    assert_eq!(found, "7: 999999999999999 points, 0 cards");
}

#[test]
fn a_column_that_could_be_a_balance_is_asked_about() {
    let late = format!("user,points,bonus\n{}8,5,20", "7,5,\n".repeat(200));
    for (content, column) in [
        ("user,points,coins\n7,5,20", "coins"),
        ("user,points,freezes\n7,5,2", "freezes"),
        ("user,points,has_gift\n7,5,yes", "has_gift"),
        ("user,points,date\n7,5,2026-03-14", "date"),
        ("user,points,\n7,5,20", "3"),
        ("user,points,points (expired)\n7,5,20", "3"),
        (&late, "bonus"),
    ] {
        let ignore = format!("--ignore-column {column}");
        assert!(hints(&question(content)).contains(&ignore), "{content}");
        let found = read(content, &ignore).unwrap();
        assert!(found.ends_with(": 5 points, 0 cards"), "{found}");
    }
}

#[test]
fn phone_numbers_are_not_taken_for_the_item_of_that_name() {
    let asked = question("user,points,phone\n7,5,13800138000");
    assert_eq!(hints(&asked)[0], "--column phone=items.phone");

    let one_phone = "7: 0 points, 0 cards, 1 phone";
    let found = read("user,phone\n7,1", "--column phone=items.phone");
    assert_eq!(found.unwrap(), one_phone);
    assert_eq!(read("user,items.phone\n7,1", "").unwrap(), one_phone);
}

#[test]
fn brackets_in_the_title_of_an_item_count() {
    let found = read("user,gift card (10)\n7,1", "").unwrap();
    assert_eq!(found, "7: 0 points, 0 cards, 1 ten");
    for heading in ["Gift card", "Gift card (50)"] {
        let asked = question(&format!("user,points,{heading}\n7,5,1"));
        assert!(asked.text.english.contains(heading), "{heading}");
    }
}

#[test]
fn flags_name_the_columns_of_a_table_in_any_language() {
    let content = "Kunde;Punkte;Karten;Gutschein;Datum\n007;1500;2;1;14.3.26\n8;100;;;";
    assert_eq!(hints(&question(content))[0], "--user-column Kunde");
    let flags = "--user-column Kunde --column punkte=points --column 3=cards \
                 --column Gutschein=items.coupon --column Datum=earned_on --date-order dmy";
    assert_eq!(read(content, flags).unwrap(), RIGHT);
}

#[test]
fn what_can_be_read_in_two_ways_is_asked_about() {
    for (content, flags, found) in [
        (
            "user;points\n7;1.500",
            "--decimal-mark comma",
            "7: 1500 points, 0 cards",
        ),
        (
            "user;points;cards\n7;12.000;2\n8;1;0.0",
            "--decimal-mark comma",
            "7: 12000 points, 2 cards; 8: 1 points, 0 cards",
        ),
        (
            "user,points\n7.0,5",
            "--ids numbers",
            "7: 5 points, 0 cards",
        ),
        ("id,points\n7,5", "--user-column id", "7: 5 points, 0 cards"),
        (
            "user,points,earned_on\n7,5,3/4/2026",
            "--date-order mdy",
            "7: 5 points, 0 cards, 2026-03-04",
        ),
    ] {
        assert!(
            hints(&question(content)).contains(&flags.into()),
            "{content}"
        );
        assert_eq!(read(content, flags).unwrap(), found);
    }
}

#[test]
fn a_bad_row_is_named_with_its_line() {
    for (row, problem) in [
        (
            "8,2.5,,,",
            r#"column 2 "points": 2.5 is not a whole number"#,
        ),
        ("8,-5,,,", "-5 is below 0"),
        ("8,lots,,,", "cannot be read as a number"),
        ("8,1.23457E+11,,,", "may have rounded"),
        ("8,99999999999999999999,,,", "too large"),
        ("8,5,1,,", "`voucher` needs a code"),
        ("8,5,,soon,", "cannot be read as a date"),
        ("8,1,500,,,", "do not line up"),
        ("8,5,,,\"open\nnine,,,,", "a quote is not closed"),
        (",5,,,", "no user"),
        ("Total,5,,,", "a row of totals"),
        ("Grand Total,5,,,", "a row of totals"),
        ("總計,5,,,", "a row of totals"),
        ("汇总：,5,,,", "a row of totals"),
    ] {
        let content = format!("user,points,voucher,earned_on,note\n7,5,,,\n{row}");
        let evidence = question(&content).evidence.concat();
        assert!(evidence.starts_with("line 3: "), "{evidence}");
        assert!(evidence.contains(problem), "{evidence}");
        let rest = read(&content, "--skip-bad-rows").unwrap();
        assert_eq!(rest, "7: 5 points, 0 cards");
    }
}

#[test]
fn a_table_that_cannot_be_imported_says_why() {
    for (content, flags, problem) in [
        ("7,5\n8,6", "--user-column 1", "no header"),
        ("user,points", "", "no rows"),
        ("user,name\n7,Otter", "", "no column holds points"),
        ("user,points,积分\n7,5,6", "", "both hold points"),
        (
            "user,x\n7,5",
            "--column x=items.gem",
            "the catalog has no `gem`",
        ),
        (
            "user,points\n7,5\npoints,user\n6,8",
            "--skip-bad-rows",
            "line 3 starts another table",
        ),
        (
            "user,Gift card (10)\n7,1\nuser,Gift card (50)\n8,1",
            "--skip-bad-rows",
            "line 3 starts another table",
        ),
        (
            "user,points\n7,5\nmember,cards\n8,6",
            "--skip-bad-rows",
            "line 3 starts another table",
        ),
    ] {
        let error = read(content, flags).unwrap_err().to_string();
        assert!(error.contains(problem), "{error}");
    }
}

#[test]
fn balances_are_not_taken_for_check_ins_without_a_question() {
    let asked = harness::question("user,points,earned_on\n7,5,2026-03-14", "");
    assert_eq!(hints(&asked), ["--date-column earned_on"]);
}
