use daybit_shared::{EventDetails, EventType, wire::Event};
use proptest::{prelude::*, sample::subsequence, test_runner::RngSeed};
use serde_json::{Value, json};

use super::format::*;

const UNUSUAL_EXTRAS: &str = "\
    00000106e8a1a5e7adbe02076f726465722d3111046361726403010406100106636f75706f6e030501030602\
    071e070200a081b301080105010107640000000201070a000000030107000200000401070000020005010900\
    000001016102120106737072696e670901320a01000b01ffffffff0f0c0180020e80e59a770d0864656d6f5f\
    315f30";

fn ordinary_check_in() -> Value {
    json!({
        "id": "evt_019fd9f2a100c41e7b0a5d3e92f1", "version": 1, "type": "day.checked",
        "user": "42", "at": "2026-08-07T02:00:00Z", "points": 10, "freezes": 0, "cards": 0,
        "day": "2026-08-07", "status": "checked", "streak_length": 2,
        "parts": [{ "rule": "daily", "points": 10, "freezes": 0 }],
        "track": "default", "cost": 0, "current": 2, "month_count": 2,
    })
}

/// For each field, a value that an ordinary check-in does not have.
fn unusual_fields() -> Vec<(&'static str, Value)> {
    let parts = json!([
        { "rule": "milestones", "days": 7, "points": 50, "freezes": 0 },
        { "rule": "every", "days": 7, "points": 5, "freezes": 0 },
        { "rule": "earn_every", "days": 7, "points": 0, "freezes": 1 },
        { "rule": "monthly", "days": 7, "points": 0, "freezes": 0, "cards": 1 },
        { "rule": "totals", "days": 9, "points": 0, "freezes": 0, "items": { "a": 1 } },
    ]);
    vec![
        ("id", json!("demo_1_0")),
        ("at", json!("1969-12-31T23:59:59.25Z")),
        ("points", json!(i64::MIN)),
        ("freezes", json!(-1)),
        ("cards", json!(3)),
        ("status", json!("missed")),
        ("streak_length", json!(u32::MAX)),
        ("milestones", json!([7, 30])),
        ("days", json!(["1970-01-01", "9999-12-31"])),
        ("source", json!("")),
        ("reason", json!("补签")),
        ("key", json!("order-1")),
        ("parts", parts),
        ("cost", json!(50)),
        ("current", json!(0)),
        ("month_count", json!(256)),
        ("track", json!("spring")),
        ("offer", json!("card")),
        ("items", json!({ "coupon": -2 })),
    ]
}

fn fields_of_the_shop() -> Vec<(&'static str, Value)> {
    let drawn = json!({ "rule": "shop", "draw": "w", "row": 2, "points": 5, "freezes": 0 });
    vec![
        ("codes", json!([{ "item": "a", "code": "券1" }])),
        ("sold_out", json!(["b"])),
        ("item", json!("c")),
        ("left", json!(3)),
        ("order", json!(128)),
        ("earned_on", json!("1970-01-05")),
        ("parts", json!([drawn])),
    ]
}

fn fields_of_undos_and_merges() -> Vec<(&'static str, Value)> {
    vec![
        ("preferences", json!({ "goal": 5, "remind_at": "off" })),
        ("undoes", json!("a")),
        ("undoes_type", json!("day.made_up")),
        ("points_by_month", json!({ "1970-03": -2 })),
        ("from", json!("b")),
    ]
}

fn event(changes: Vec<(&str, Value)>) -> Event {
    let mut event = ordinary_check_in();
    for (field, value) in changes {
        event[field] = value;
    }
    serde_json::from_value(event).unwrap()
}

fn hex(bytes: &[u8]) -> String {
    bytes.iter().map(|byte| format!("{byte:02x}")).collect()
}

#[test]
fn an_ordinary_check_in_is_only_integers() {
    let expected = PackedEvent {
        id_time: 0x019f_d9f2_a100,
        id_random: 0xc41e_7b0a_5d3e_92f1_u64.cast_signed(),
        at: 1_786_068_000,
        kind: CHECK_IN_KIND,
        points: 10,
        day: Some(20_672),
        streak: Some(2),
        month_count: Some(2),
        extras: None,
    };
    assert_eq!(PackedEvent::of(&event(Vec::new())), expected);
}

#[test]
fn a_click_on_the_calendar_takes_one_byte_more() {
    let click = event(vec![("source", json!("calendar"))]);
    let packed = PackedEvent::of(&click);
    assert_eq!(packed.extras, Some(vec![15]));
    assert_eq!(packed.read(click.user.clone()).unwrap(), click);
}

#[test]
fn an_imports_id_is_one_more_extra() {
    let imported = event(vec![("import", json!("a"))]);
    let packed = PackedEvent::of(&imported);
    assert_eq!(packed.extras, Some(vec![27, 1, b'a']));
    assert_eq!(packed.read(imported.user.clone()).unwrap(), imported);
}

#[test]
fn extras_keep_their_numbers() {
    let extras = PackedEvent::of(&event(unusual_fields())).extras.unwrap();
    assert_eq!(hex(&extras), UNUSUAL_EXTRAS);
}

#[test]
fn released_types_keep_their_numbers() {
    let released = [
        "day.checked",
        "day.made_up",
        "day.frozen",
        "day.corrected",
        "days.imported",
        "balance.adjusted",
        "settings.changed",
        "user.erased",
        "offer.bought",
        "pause.set",
        "pause.ended",
        "day.excused",
        "activity.added",
        "reminder.due",
        "streak.lost",
        "import.undone",
    ];
    for (number, name) in (0..).zip(released) {
        let packed = PackedEvent::of(&event(vec![("type", json!(name))]));
        assert_eq!(packed.kind, number, "{name}");
    }
}

#[test]
fn each_type_reads_back_the_details_that_it_writes() {
    for kind in EventType::ALL {
        let mut fields = unusual_fields();
        fields.extend(fields_of_the_shop());
        fields.extend(fields_of_undos_and_merges());
        fields.extend([
            ("type", json!(kind)),
            ("thawed", json!(["2026-08-06"])),
            ("pause", json!({ "from": "2026-08-10", "to": "2026-08-14" })),
            ("amount", json!(20)),
            ("at_risk", json!(true)),
            ("expires_at", json!("2026-08-08T00:00:00Z")),
            ("group", json!("g")),
        ]);
        let read = daybit_shared::Event::from(event(fields));
        assert_ne!(read.details, EventDetails::Incomplete(*kind));
        assert_eq!(read.details.event_type(), *kind);
        assert_eq!(Event::from(read.clone()).details(), read.details);
    }
}

#[test]
fn the_fields_of_the_shop_keep_their_bytes() {
    let event = event(fields_of_the_shop());
    let packed = PackedEvent::of(&event);
    let extras = packed.extras.iter().flatten();
    let hex = String::from_iter(extras.map(|byte| format!("{byte:02x}")));
    assert_eq!(
        hex,
        "1c016104e588b8311d01621f01632006218001220408010107000a0000001e000101770102"
    );
    assert_eq!(packed.read(event.user.clone()), Ok(event));
}

#[test]
fn the_fields_of_undos_and_merges_keep_their_bytes() {
    let event = event(fields_of_undos_and_merges());
    let packed = PackedEvent::of(&event);
    let extras = packed.extras.as_deref().unwrap();
    assert_eq!(hex(extras), "23010501002401612501260203270162");
    assert_eq!(packed.read(event.user.clone()), Ok(event));
}

#[test]
fn the_group_of_a_nudge_keeps_its_bytes() {
    let event = event(vec![("group", json!("g"))]);
    let packed = PackedEvent::of(&event);
    assert_eq!(hex(packed.extras.as_deref().unwrap()), "280167");
    assert_eq!(packed.read(event.user.clone()), Ok(event));
}

#[test]
fn an_event_without_a_field_of_its_type_is_incomplete() {
    let dayless = event(vec![("day", Value::Null)]);
    assert_eq!(
        dayless.details(),
        EventDetails::Incomplete(EventType::Checked)
    );
}

proptest! {
    #![proptest_config(ProptestConfig {
        cases: 2000,
        rng_seed: RngSeed::Fixed(1),
        ..ProptestConfig::default()
    })]

    #[test]
    fn any_event_comes_back_as_it_went_in(
        kind in proptest::sample::select(EventType::ALL),
        mut changes in subsequence(unusual_fields(), 0..=unusual_fields().len()),
        missing in subsequence(
            &["day", "status", "streak_length", "parts", "track", "cost", "current", "month_count"],
            0..=8,
        ),
    ) {
        changes.push(("type", json!(kind)));
        if kind == EventType::ReminderDue {
            changes.push(("at_risk", json!(false)));
            changes.push(("expires_at", json!("2026-08-08T00:00:00Z")));
        }
        changes.extend(missing.into_iter().map(|field| (field, Value::Null)));
        let event = event(changes);
        prop_assert_eq!(PackedEvent::of(&event).read(event.user.clone()), Ok(event));
    }
}
