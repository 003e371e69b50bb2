//! The zip of Loop Habit Tracker.

use crate::harness::*;

const HABITS: &str = "\
Position,Name,Type,Question,Description,FrequencyNumerator,FrequencyDenominator,Color,Unit,Target Type,Target Value,Archived?
001,\"Stretch, then walk\",YES_NO,,,1,1,#D32F2F,,,,false
002,阅读,YES_NO,,,3,7,#D32F2F,,,,false
003,Water,NUMERICAL,,,1,1,#D32F2F,litres,AT_LEAST,2.0,false
004,Run,NUMERICAL,,,1,7,#D32F2F,km,AT_LEAST,20.0,false
005,Coffee,NUMERICAL,,,1,1,#D32F2F,cups,AT_MOST,2.0,false
";

fn export() -> Vec<u8> {
    let amounts = table("Date,Value,Notes @3,3000, @2,1500, @1,2000,");
    zip(&[
        ("Habits.csv", HABITS),
        (
            "001 Stretch then walk/Checkmarks.csv",
            &table("Date,Value,Notes @2,YES_MANUAL,\"a,b\""),
        ),
        (
            "002/Checkmarks.csv",
            &table("Date,Value,Notes @4,SKIP, @3,YES_MANUAL, @2,YES_AUTO, @1,YES_MANUAL,"),
        ),
        ("003 Water/Checkmarks.csv", &amounts),
        ("004 Run/Checkmarks.csv", &amounts),
        ("005 Coffee/Checkmarks.csv", &amounts),
    ])
}

#[test]
fn it_asks_for_the_habit_whose_name_may_have_a_comma() {
    let question = question(export(), "--user 7");
    assert_eq!(
        question.answers[0].meaning.english,
        r#""Stretch, then walk""#
    );
    let hints = hints(&question);
    let days = |flags: &str| read(export(), &format!("--user 7 {flags}")).unwrap();

    assert_eq!(days(&hints[0]), "7@2");
    assert_eq!(days(&hints[1]), "7@1 7@3 7@4:excused");
    assert_eq!(days("--value-column 'stretch, then walk'"), "7@2");
}

#[test]
fn an_amount_has_to_reach_the_flag_or_else_the_goal_or_else_the_habits_target() {
    let water = "--user 7 --value-column Water";
    assert_eq!(read(export(), water).unwrap(), RIGHT);
    assert_eq!(read_for_goal(export(), water, Some(3)).unwrap(), "7@3");
    let by_flag = read_for_goal(export(), &format!("{water} --at-least 1.5"), Some(3));
    assert_eq!(by_flag.unwrap(), "7@1 7@2 7@3");
}

#[test]
fn a_target_that_is_no_daily_minimum_is_not_used() {
    let weekly = question(export(), "--user 7 --value-column Run");
    assert_eq!(hints(&weekly), ["--at-least <N>", "--at-least 0"]);
    let limit = refusal(export(), "--user 7 --value-column Coffee");
    assert!(limit.contains("below a limit"), "{limit}");
}

#[test]
fn an_early_releases_export_of_one_habit_is_read_even_if_it_was_packed_again() {
    let habits = "Position,Name,Description,NumRepetitions,Interval,Color\n001,Tea,,1,1,#000\n002,Read,,1,1,#000";
    let export = zip(&[
        ("Loop/Habits.csv", habits),
        ("Loop/002 Read/Checkmarks.csv", &table("@3,2 @2,1 @1,2")),
    ]);
    assert_eq!(read(export, "--user 7").unwrap(), RIGHT);
}
