use daybit_shared::{
    CheckInOrder, Day, DayAmount, DaySet, History, HistoryStart, ItemCode, Items, Month,
    MonthMarks, MonthlyCount, PointLots, Revision, RewardPart, Settings, Summary, Timestamp,
    TrackId, UndoneDay, UserBoost,
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;
use crate::db::{Position, UserNumber};
use crate::records::change::{ChangeType, ChangedDays, UserChange};
use crate::records::record::{Record, TrackRecord};

const RECORD: &str = "\
    03e8070106e697a9e8b5b7010355544301b401a70502a413020201016304c0a1010b0000a7050101a005a605\
    280903019aa10101a705010002040001000004c0a1010b0000a7050101a005a605280903019aa10101a70501\
    000204000900040001010161040296010106030162a70503";
const CHANGES: &str = "030a0001010163a70501020a010601010163a70501020a020801010163a7050102";

fn month(number: u32) -> Month {
    Month::new(2026, number).unwrap()
}

fn used_in_august(used: u32) -> MonthlyCount {
    let month = month(8);
    MonthlyCount { month, used }
}

fn progress(checked: DaySet) -> TrackRecord {
    let summary = Summary {
        until: month(7),
        total: 40,
        longest: 9,
        open_run: 3,
        last_checked: Day::new(2026, 6, 30),
        week: None,
    };
    let marks = MonthMarks {
        checked,
        frozen: DaySet(2),
        revoked: DaySet(4),
        ..MonthMarks::default()
    };
    TrackRecord {
        freezes: 2,
        last_today: Day::new(2026, 8, 7).unwrap(),
        best_streak: 11,
        make_ups: used_in_august(1),
        history: History::new(summary, [(month(8), marks)]),
        history_start: HistoryStart::In(month(1)),
        ..TrackRecord::default()
    }
}

fn sample() -> Record {
    let settings = Settings {
        name: Some("早起".into()),
        zone: Some("UTC".into()),
        day_start: "03:00".parse().ok(),
        hidden_from_boards: true,
        boost: Some(UserBoost {
            percent: 150.try_into().unwrap(),
            until: Some(Timestamp::from_seconds(3)),
        }),
        ..Settings::default()
    };
    let mut record = Record {
        revision: Revision::new(1000),
        settings,
        zone_changes: used_in_august(2),
        ..Record::default()
    };
    let wallet = &mut record.wallet;
    wallet.points = 1234;
    wallet.cards = 1;
    wallet.items = Items::from_iter([("a".parse().unwrap(), 2)]);
    wallet
        .purchases
        .set("b".parse().unwrap(), used_in_august(3));
    record
        .tracks
        .set(TrackId::DEFAULT, progress(DaySet(0b1001)));
    record.tracks.set("c".parse().unwrap(), progress(DaySet(1)));
    record
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn a_record_keeps_its_bytes() {
    let bytes = encode_record(&sample());
    assert_eq!(hex(&bytes), RECORD);
    assert_eq!(decode_record(&bytes), Ok(sample()));
}

#[test]
fn what_the_shop_adds_to_a_record_keeps_its_bytes() {
    let mut record = sample();
    record.wallet.purchases_ever.set("b".parse().unwrap(), 9);
    record.wallet.has_opening = true;
    record.wallet.lots = PointLots {
        changes_seen: 6,
        by_month: [(month(8), 5)].into_iter().collect(),
    };
    record.tracks.get_mut(&TrackId::DEFAULT).unwrap().order = Some(CheckInOrder {
        day: Day::FIRST.plus(4),
        order: 128,
    });
    let bytes = encode_record(&record);
    for extra in ["07016209", "08090601a7050a", "0b048001"] {
        assert!(hex(&bytes).contains(extra), "{extra}");
    }
    assert_eq!(decode_record(&bytes), Ok(record));
}

#[test]
fn amounts_preferences_repairs_and_undone_days_keep_their_bytes() {
    let day = |index| Day::FIRST.plus(index);
    let amount = |(index, amount, goal)| DayAmount {
        day: day(index),
        amount,
        goal: Some(goal),
    };
    let mut record = sample();
    let progress = record.tracks.get_mut(&TrackId::DEFAULT).unwrap();
    progress.activity = [(1, 7, 5), (2, 8, 5), (3, 9, 6)]
        .map(amount)
        .into_iter()
        .collect();
    progress.preferences.goal = Some(6);
    progress.streak_repairs = used_in_august(1);
    progress.undone = vec![UndoneDay {
        day: day(4),
        was_checked: true,
        prizes: vec![(&RewardPart::daily(5)).into()],
        codes: vec![ItemCode {
            item: "a".parse().unwrap(),
            code: String::from("b").try_into().unwrap(),
        }],
        earned_in: Some(month(8)),
    }];
    let bytes = encode_record(&record);
    for extra in [
        "06010105020708060301060109",
        "0c010600",
        "0da70501",
        "0e040101000000000a00000100010161016201a705",
    ] {
        assert!(hex(&bytes).contains(extra), "{extra}");
    }
    assert_eq!(decode_record(&bytes), Ok(record));
}

#[test]
fn a_cached_record_leaves_the_days_of_a_bitmap_out() {
    let bitmap = BitmapMonth {
        track: TrackId::DEFAULT,
        month: month(8),
        count: 2,
    };
    let mut cached = CachedRecord {
        record: sample(),
        bitmaps: vec![bitmap],
        omitted_tracks_ended_by: Day::new(2026, 5, 1),
    };
    let bytes = encode_cached_record(&cached);
    cached
        .record
        .tracks
        .set(TrackId::DEFAULT, progress(DaySet(0)));
    assert_eq!(decode_cached_record(&bytes), Ok(cached));
    assert_eq!(decode_record(&bytes), Err(FormatError::Damaged));
}

#[test]
fn the_changes_of_a_batch_keep_their_bytes() {
    let days = ChangedDays {
        track: "c".parse().unwrap(),
        month: month(8),
        checked: DaySet(1),
        cleared: DaySet(2),
    };
    let change = |change_type| UserChange {
        number: UserNumber(5),
        change_type,
        days: vec![days],
    };
    let changes = vec![
        change(ChangeType::Stored),
        change(ChangeType::Erased(Position(3))),
        change(ChangeType::ErasedUnread(Position(4))),
    ];
    let bytes = encode_changes(changes.iter());
    assert_eq!(hex(&bytes), CHANGES);
    assert_eq!(decode_changes(&bytes), Ok(changes));
}

#[test]
fn a_newer_format_is_told_from_damage() {
    assert_eq!(decode_record(&[9; 40]), Err(FormatError::Newer(9)));
    assert_eq!(decode_record(&[NUMBER]), Err(FormatError::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_record_is_refused_or_survives_a_round_trip(
        edits in vec((0..200_usize, any::<u8>()), 1..6),
    ) {
        let mut bytes = encode_record(&sample());
        for (at, byte) in edits {
            if at < bytes.len() {
                bytes[at] = byte;
            } else {
                bytes.truncate(at % 100);
            }
        }
        if let Ok(record) = decode_record(&bytes) {
            prop_assert_eq!(decode_record(&encode_record(&record)), Ok(record));
        }
    }
}
