//! Picks random prizes with a keyed hash, so that nobody can predict one or roll it again. Only a
//! purchase, which is paid for each time, gets a new random number.

use daybit_shared::{Dice, PointRange, RewardRule, Roll, RollPurpose, wire::UserId};
use ring::hmac;

/// The secret behind all random prizes. It leaves the server only in a backup or an export.
#[derive(Clone)]
pub(crate) struct DiceKey(hmac::Key);

impl DiceKey {
    pub(crate) fn new(secret: &[u8]) -> Self {
        Self(hmac::Key::new(hmac::HMAC_SHA256, secret))
    }

    pub(crate) fn dice_of<'a>(&'a self, user: &'a UserId) -> UserDice<'a> {
        UserDice { key: self, user }
    }
}

#[derive(Clone, Copy)]
pub(crate) struct UserDice<'a> {
    key: &'a DiceKey,
    user: &'a UserId,
}

impl Dice for UserDice<'_> {
    fn pick(&self, roll: Roll, range: PointRange) -> u32 {
        if roll.rule == RewardRule::Shop {
            return rand::random_range(range.min..=range.max);
        }
        let inputs = (self.user, roll.track, roll.day, roll.rule, roll.days);
        let mut message = serde_json::to_vec(&inputs).expect("it is plain data");
        match roll.purpose {
            RollPurpose::Points => {}
            RollPurpose::Row { draw } => message.extend(format!(" row {draw}").bytes()),
            RollPurpose::PointsOfRow { draw } => message.extend(format!(" points {draw}").bytes()),
        }
        if let Some(total) = roll.after_undo {
            message.extend(format!(" after undo {total}").bytes());
        }
        let digest = hmac::sign(&self.key.0, &message);
        let bytes = digest
            .as_ref()
            .first_chunk()
            .expect("a digest has 32 bytes");
        // With 128 bits, the modulo bias is too small to measure.
        let choices = u128::from(range.max - range.min) + 1;
        range.min + (u128::from_be_bytes(*bytes) % choices) as u32
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::{Day, RewardRule, TrackId};

    use super::*;

    #[test]
    fn every_amount_of_the_range_comes_about_as_often() {
        let key = DiceKey::new(b"a key");
        let user = "42".parse().unwrap();
        let mut times = [0; 6];
        for day in Day::FIRST.through(Day::FIRST.plus(3999)) {
            let roll = Roll {
                track: TrackId::DEFAULT,
                day,
                rule: RewardRule::Daily,
                days: None,
                purpose: RollPurpose::Points,
                after_undo: None,
            };
            let amount = key.dice_of(&user).pick(roll, PointRange { min: 1, max: 4 });
            times[amount as usize] += 1;
        }
        assert_eq!([times[0], times[5]], [0, 0]);
        let is_even = times[1..5].iter().all(|count| (900..1100).contains(count));
        assert!(is_even, "{times:?}");
    }
}
