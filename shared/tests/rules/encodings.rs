//! Days as text, and as bits in Redis.

use daybit_shared::{Day, DaySet, Month};
use proptest::{collection::vec, prelude::*};

/// What Redis does for `SETBIT key offset 1`.
fn set_bit(bytes: &mut Vec<u8>, offset: u32) {
    let index = offset as usize / 8;
    if bytes.len() <= index {
        bytes.resize(index + 1, 0);
    }
    bytes[index] |= 0x80 >> (offset % 8);
}

proptest! {
    #![proptest_config(crate::seeded(400))]

    #[test]
    fn a_day_is_its_month_and_offset_and_its_text(index in 0..=Day::LAST.index()) {
        let day = Day::from_index(index).unwrap();
        prop_assert_eq!(day.month().day_at(day.offset()), Some(day));
        prop_assert_eq!(day.to_string().parse(), Ok(day));
        prop_assert_eq!(day.to_string()[8..].parse(), Ok(day.offset() + 1));
    }

    #[test]
    fn bytes_are_in_redis_bit_order(offsets in vec(0..31_u32, 0..20)) {
        let mut bytes = Vec::new();
        for &offset in &offsets {
            set_bit(&mut bytes, offset);
        }
        let set = DaySet::from_iter(offsets);
        prop_assert_eq!(set.to_redis(), bytes.clone());
        prop_assert_eq!(DaySet::from_redis(&bytes, Month::FIRST), set);
    }
}
