//! The fields of a track's form for the goals that users may choose, and for their unit.

use std::collections::HashSet;
use std::ops::RangeInclusive;

use daybit_app::console::Fault;
use daybit_app::pages::FormData;
use daybit_shared::Rules;

use super::rows::set_key;
use crate::http::pages::console::reader::Row;
use crate::rules::Keys;
use crate::rules::limits::MOST_GOALS;

pub(super) const ANY_GOAL: RangeInclusive<u32> = 1..=1_000_000_000;

/// Chinese keyboards type the later ones.
const SEPARATORS: [char; 3] = [',', '，', '、'];

pub(super) fn fill(form: &mut FormData, rules: &Rules) {
    let goals = Vec::from_iter(rules.goals.iter().map(|goal| goal.get().to_string()));
    form.set("goals", goals.join(", "));
    if let Some(unit) = &rules.goal_unit {
        form.set("unit_en", &unit.en);
        form.set("unit_zh", &unit.zh);
    }
}

pub(super) fn apply(form: &Row<'_>, keys: &mut Keys) {
    let fault = Fault::NotGoals { most: MOST_GOALS };
    set_key(keys, "goals", form.checked("goals", fault, parse_goals));
    set_key(keys, "goal_unit", form.title_in("unit_en", "unit_zh"));
    for name in ["goals", "unit_en", "unit_zh"] {
        if form.is_filled(name) && !form.is_filled("goal") {
            form.blame(name, Fault::NeedsGoal);
        }
    }
}

fn parse_goals(text: &str) -> Option<Vec<u32>> {
    if text.split_whitespace().any(may_be_thousands) {
        return None;
    }
    let numbers = text.split(SEPARATORS).flat_map(str::split_whitespace);
    let goals: Vec<u32> = numbers.map(parse_goal).collect::<Option<_>>()?;
    let all_differ = HashSet::<&u32>::from_iter(&goals).len() == goals.len();
    (all_differ && (1..=MOST_GOALS).contains(&goals.len())).then_some(goals)
}

/// `1,500` could be one goal or two.
fn may_be_thousands(word: &str) -> bool {
    let groups = word.trim_end_matches(SEPARATORS).split_once(',');
    groups.is_some_and(|(_, later)| later.split(',').all(|group| group.len() == 3))
}

fn parse_goal(text: &str) -> Option<u32> {
    let goal = text.parse().ok()?;
    ANY_GOAL.contains(&goal).then_some(goal)
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn goals_are_read_as_people_type_them() {
        for text in ["10, 20, 50", "10 20 50", "10,20,50", "10，20、50,"] {
            assert_eq!(parse_goals(text), Some(vec![10, 20, 50]), "{text}");
        }
        for text in [",", "0", "5, 5", "ten", "1.5", "-1", "1000000001"] {
            assert_eq!(parse_goals(text), None, "{text}");
        }
    }

    #[test]
    fn a_comma_that_may_separate_thousands_is_refused() {
        for text in ["1,500", "2,050", "500, 1,500, 3,000"] {
            assert_eq!(parse_goals(text), None, "{text}");
        }
        assert_eq!(parse_goals("1, 500"), Some(vec![1, 500]));
        assert_eq!(parse_goals("10,50,100"), Some(vec![10, 50, 100]));
    }
}
