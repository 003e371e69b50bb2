use daybit_shared::{
    Account, Amounts, Day, DaySet, History, Items, Marks, Month, MonthlyCount, Revision, Settings,
    Summary, Timestamp, User, UserBoost,
};
use proptest::{collection::vec, prelude::*, test_runner::RngSeed};

use super::*;
use crate::store::{Incarnation, Progress, Shelf};

const RECORD_1: &str = "\
    0100000000000000070000000563e8070106e697a9e8b5b7010355544301b401a4130402c0a1010b\
    a70501a60502a6052809030184a00101a1051409030184a00101a00502a60500a70501010204";

const RECORD_2: &str = "\
    020000000000000007000000050000000000000063e8070106e697a9e8b5b7010355544301b401a60502c0a1\
    01a41302040ba70501a6052809030184a00101a1051409030184a00101a00502a60500a7050101020400";

const HEAD: Head = Head {
    format: 2,
    version: Version(7),
    bit: BitNumber(5),
};

fn month(number: u32) -> Month {
    Month::new(2026, number).unwrap()
}

fn sample() -> Record {
    let summary = |until, total| Summary {
        until,
        total,
        longest: 9,
        open_run: 3,
        last_checked: Day::new(2026, 1, 31),
        week: None,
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
            ..Settings::default()
        },
        balances: Amounts {
            points: 1234,
            freezes: 2,
            cards: 1,
            ..Amounts::default()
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
        ..Account::default()
    };
    let open_months = [(month(7), Marks::default()), (month(8), marks)];
    Record {
        incarnation: Incarnation(99),
        revision: Revision::new(1000),
        forgotten: summary(month(2), 20),
        earliest: Some(month(1)),
        user: User {
            account,
            history: History::new(summary(month(7), 40), open_months),
        },
        ..Record::unseen()
    }
}

fn stored(head: Head, record: &Record) -> Vec<u8> {
    encode_record(head.version, head.bit, record)
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

fn unhex(text: &str) -> Vec<u8> {
    let byte = |at| u8::from_str_radix(&text[at..at + 2], 16).unwrap();
    (0..text.len()).step_by(2).map(byte).collect()
}

#[test]
fn a_record_of_format_1_still_reads_and_is_expected_as_it_was_read() {
    let bytes = unhex(RECORD_1);
    let head = Head { format: 1, ..HEAD };
    assert_eq!(
        decode_record(&bytes),
        Ok(Snapshot {
            head: Some(head),
            record: sample()
        })
    );
    assert_eq!(expected_tag(head), bytes[..9]);
}

#[test]
fn the_extras_of_a_record_keep_their_bytes() {
    let mut record = sample();
    let account = &mut record.user.account;
    account.settings.hidden_from_boards = true;
    account.settings.boost = Some(UserBoost {
        percent: 150.try_into().unwrap(),
        until: Some(Timestamp::from_seconds(3)),
    });
    account.balances.items = Items::from_iter([("a".parse().unwrap(), 2)]);
    account.peaks.total = 44;
    account.peaks.months.set(month(8), 5);
    account.count_purchase(&"b".parse().unwrap(), month(8));

    let checked = Marks {
        checked: DaySet(6),
        ..Marks::default()
    };
    let progress = Progress {
        freezes: 1,
        history: History::new(Summary::default(), [(month(8), checked)]),
        ..Progress::default()
    };
    record.others.set("c".parse().unwrap(), progress);
    record.shelf = Some(Shelf {
        ended_by: Day::FIRST.plus(9),
        first_kept: None,
    });

    let bytes = stored(HEAD, &record);
    let without_extras = RECORD_2.strip_suffix("00").unwrap();
    let extras = "07 00 0101016104 022c01a70505 0396010106 040162a70501 \
                  050163 020000 0000 0000 0000000000 0000 01a7050006 00 060900";
    assert_eq!(
        hex(&bytes),
        [without_extras, &extras.replace(' ', "")].concat()
    );
    assert_eq!(decode_record(&bytes).unwrap().record, record);
}

#[test]
fn a_record_of_format_2_keeps_its_bytes() {
    let bytes = stored(HEAD, &sample());
    assert_eq!(hex(&bytes), RECORD_2);
    assert_eq!(
        decode_record(&bytes),
        Ok(Snapshot {
            head: Some(HEAD),
            record: sample()
        })
    );
}

#[test]
fn the_copy_of_a_record_has_its_checked_days() {
    let mut record = sample();
    let checked = Marks {
        checked: DaySet(0b1011),
        ..Marks::default()
    };
    record.user.history = History::new(Summary::default(), [(month(8), checked)]);
    assert_eq!(decode_record_copy(&encode_record_copy(&record)), Ok(record));
}

#[test]
fn a_newer_format_is_told_from_damage() {
    assert_eq!(decode_record(&[9; 40]), Err(FormatError::Newer(9)));
    assert_eq!(decode_stamped_entry(&[9; 40]), Err(FormatError::Newer(9)));
    assert_eq!(decode_record(&[CURRENT]), Err(FormatError::Damaged));
    assert_eq!(decode_stamped_entry(&[CURRENT]), Err(FormatError::Damaged));
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 5000,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn a_damaged_record_is_refused_or_survives_a_round_trip(
        is_format_1: bool,
        edits in vec((0..200_usize, any::<u8>()), 1..6),
    ) {
        let mut bytes = if is_format_1 { unhex(RECORD_1) } else { stored(HEAD, &sample()) };
        for (at, byte) in edits {
            if at < bytes.len() {
                bytes[at] = byte;
            } else {
                bytes.truncate(at % 100);
            }
        }
        if let Ok(snapshot) = decode_record(&bytes) {
            let again = stored(snapshot.head.unwrap(), &snapshot.record);
            prop_assert_eq!(decode_record(&again).unwrap().record, snapshot.record);
        }
    }
}
