//! A user's record: `[format: 1][version: 8][bit number: 4][body]`.
//!
//! The script reads the first three fields. The body is postcard, and holds no checked days: those are in the bitmaps.

use daybit_shared::{Account, DaySet, History, Marks, Month, Summary, User};
use serde::{Deserialize, Serialize};

const FORMAT: u8 = 1;

/// A user as Redis holds them.
#[derive(Clone, Debug, Default, PartialEq)]
pub(crate) struct Stored {
    /// Random for each write. A counter would repeat after an erasure or a failover.
    pub(crate) version: Option<u64>,
    /// Their place in the shard's day bitmaps.
    pub(crate) bit: u32,
    /// Random, and new after an erasure. Tombstones and archive rows go by it.
    pub(crate) life: i64,
    /// Orders one user's writes: real milliseconds, and always above the one before.
    pub(crate) revision: i64,
    /// What is left of the months that the retention limit dropped.
    pub(crate) forgotten: Summary,
    /// The first month that ever held a mark.
    pub(crate) earliest: Option<Month>,
    pub(crate) user: User,
}

#[derive(Serialize, Deserialize)]
struct Body<A> {
    life: u64,
    revision: u64,
    account: A,
    summary: Summary,
    forgotten: Option<Summary>,
    earliest: Option<Month>,
    /// The open months, with their made-up, frozen and revoked days if they have any.
    months: Vec<(Month, Option<[DaySet; 3]>)>,
}

#[derive(Debug, thiserror::Error)]
pub(super) enum RecordError {
    #[error("the user's record has format {0}, which only a newer daybit reads")]
    Newer(u8),
    #[error("the user's record is damaged")]
    Damaged,
}

impl Stored {
    pub(super) fn unseen() -> Self {
        Self {
            life: rand::random(),
            ..Self::default()
        }
    }

    pub(super) fn head(version: u64) -> Vec<u8> {
        [&[FORMAT], &version.to_be_bytes()[..]].concat()
    }

    pub(super) fn body(&self) -> Vec<u8> {
        let history = &self.user.history;
        let other_marks = |marks: &Marks| {
            Some([marks.made_up, marks.frozen, marks.revoked])
                .filter(|sets| *sets != [DaySet::default(); 3])
        };
        let body = Body {
            life: self.life.cast_unsigned(),
            revision: self.revision.cast_unsigned(),
            account: &self.user.account,
            summary: history.summary(),
            forgotten: Some(self.forgotten).filter(|forgotten| *forgotten != Summary::default()),
            earliest: self.earliest,
            months: history
                .months()
                .iter()
                .map(|(month, marks)| (*month, other_marks(marks)))
                .collect(),
        };
        postcard::to_allocvec(&body).expect("every length in a record is known")
    }

    /// The open months come back without their checked days.
    pub(super) fn decode(bytes: &[u8]) -> Result<Self, RecordError> {
        let (&format, rest) = bytes.split_first().ok_or(RecordError::Damaged)?;
        if format != FORMAT {
            return Err(RecordError::Newer(format));
        }
        let (version, rest) = rest.split_first_chunk().ok_or(RecordError::Damaged)?;
        let (bit, rest) = rest.split_first_chunk().ok_or(RecordError::Damaged)?;
        let body: Body<Account> = postcard::from_bytes(rest).map_err(|_| RecordError::Damaged)?;
        let months = body.months.into_iter().map(|(month, sets)| {
            let [made_up, frozen, revoked] = sets
                .unwrap_or_default()
                .map(|set| DaySet(set.0 & DaySet::whole(month).0));
            (
                month,
                Marks {
                    checked: DaySet::default(),
                    made_up,
                    frozen,
                    revoked,
                },
            )
        });
        Ok(Self {
            version: Some(u64::from_be_bytes(*version)),
            bit: u32::from_be_bytes(*bit),
            life: body.life.cast_signed(),
            revision: body.revision.cast_signed(),
            forgotten: body.forgotten.unwrap_or_default(),
            earliest: body.earliest,
            user: User {
                account: body.account,
                history: History::new(body.summary, months),
            },
        })
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::{Amounts, Day, MonthlyCount, Settings};
    use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

    use super::*;

    const FORMAT_1: &str = "0100000000000000070000000563e8070106e697a9e8b5b7010355544301b401a4130402c0a1010ba7\
                            0501a60502a6052809030184a00101a1051409030184a00101a00502a60500a70501010204";

    fn sample() -> Stored {
        let month = |number| Month::new(2026, number).unwrap();
        let summary = |until, total| Summary {
            until,
            total,
            longest: 9,
            open_run: 3,
            last_checked: Day::new(2026, 1, 31),
        };
        let marks = Marks {
            made_up: DaySet(1),
            frozen: DaySet(2),
            revoked: DaySet(4),
            ..Marks::default()
        };
        let account = Account {
            settings: Settings {
                name: Some("早起".into()),
                zone: Some("UTC".into()),
                day_start: "03:00".parse().ok(),
            },
            balances: Amounts {
                points: 1234,
                freezes: 2,
                cards: 1,
            },
            last_today: Day::new(2026, 8, 7).unwrap(),
            best_streak: 11,
            make_ups: MonthlyCount {
                month: month(8),
                used: 1,
            },
            zone_changes: MonthlyCount {
                month: month(7),
                used: 2,
            },
        };
        let history = History::new(
            summary(month(7), 40),
            [(month(7), Marks::default()), (month(8), marks)],
        );
        let (forgotten, earliest, user) = (
            summary(month(2), 20),
            Some(month(1)),
            User { account, history },
        );
        Stored {
            version: Some(7),
            bit: 5,
            life: 99,
            revision: 1000,
            forgotten,
            earliest,
            user,
        }
    }

    fn bytes() -> Vec<u8> {
        [Stored::head(7), 5_u32.to_be_bytes().into(), sample().body()].concat()
    }

    /// The body reuses `shared`'s types, so a change to one of them shows up here. It then needs a new format.
    #[test]
    fn format_1_keeps_its_bytes() {
        assert_eq!(
            bytes()
                .iter()
                .map(|byte| format!("{byte:02x}"))
                .collect::<String>(),
            FORMAT_1
        );
        assert_eq!(Stored::decode(&bytes()).unwrap(), sample());
    }

    proptest! {
        #![proptest_config(ProptestConfig { cases: 5000, rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

        #[test]
        fn a_damaged_record_is_refused_or_survives_a_round_trip(edits in vec((0..200_usize, any::<u8>()), 1..6)) {
            let mut bytes = bytes();
            for (at, byte) in edits {
                if at < bytes.len() { bytes[at] = byte } else { bytes.truncate(at % 100) }
            }
            if let Ok(stored) = Stored::decode(&bytes) {
                let again = [&bytes[..13], &stored.body()].concat();
                prop_assert_eq!(Stored::decode(&again).unwrap(), stored);
            }
        }
    }
}
