//! An event as integers, for the ledger's rows.
//!
//! The integer columns hold all of an ordinary check-in. Every field that differs from what they
//! imply is listed in the column `extras`, so any event comes back exactly as it went in.

use chrono::{DateTime, Utc};
use daybit_shared::wire::{Event, Text, UserId};
use daybit_shared::{Day, EventType, ItemCode, RewardPart, Status, TrackId};
use serde::{Deserialize, Serialize};

use super::event_id::EventId;
use crate::records::{
    Amounts, Boost, DayIndex, DayRange, FormatError, Items, MonthIndex, Preferences, Rule,
};

pub(crate) const CHECK_IN_KIND: u8 = kind_number(EventType::Checked);

// Each is stored as its index here, so this list only ever grows at the end.
const STATUSES: [Status; 7] = [
    Status::Checked,
    Status::MadeUp,
    Status::Frozen,
    Status::Missed,
    Status::Open,
    Status::Future,
    Status::Excused,
];

const CALENDAR_SOURCE: &str = "calendar";

/// The largest that PostgreSQL's `INTEGER` holds.
const LONGEST_STREAK_IN_COLUMN: u32 = i32::MAX.cast_unsigned();

#[derive(Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct PackedEvent {
    /// The two halves of the id. Both are 0 for an id from elsewhere, which is then an extra.
    pub(crate) id_time: i64,
    #[serde(with = "postcard::fixint::be")]
    pub(crate) id_random: i64,
    /// Unix seconds.
    pub(crate) at: i64,
    pub(crate) kind: u8,
    /// The net change.
    pub(crate) points: i64,
    /// Days since 1970-01-01.
    pub(crate) day: Option<u32>,
    /// The streak as of `day`.
    pub(crate) streak: Option<u32>,
    /// An event of format 1 has none, and no `parts`, `cost` or `current` either.
    pub(crate) month_count: Option<u8>,
    /// Each [`Extra`] in turn. A count before them would pad PostgreSQL's row by eight bytes.
    pub(crate) extras: Option<Vec<u8>>,
}

/// A variant is stored as its index, so a new one goes at the end.
#[derive(Serialize, Deserialize)]
enum Extra<'a> {
    Source(&'a str),
    Reason(&'a str),
    Key(&'a str),
    Freezes(i64),
    Cards(i64),
    Status(Option<u8>),
    Milestones(Vec<u32>),
    Days(Vec<DayIndex>),
    Parts(#[serde(borrow)] Option<Vec<Part<'a>>>),
    Cost(Option<u32>),
    Current(Option<u32>),
    StreakLength(Option<u32>),
    MonthCount(Option<u32>),
    Id(&'a str),
    Nanoseconds(u32),
    /// Stands for [`CALENDAR_SOURCE`], which every click has.
    FromCalendar,
    Items(#[serde(borrow)] Items<'a>),
    Offer(&'a str),
    Track(Option<&'a str>),
    Pause(DayRange),
    Thawed(Vec<DayIndex>),
    /// Unix seconds.
    HappenedAt(i64),
    Amount(u32),
    AtRisk(bool),
    /// Unix seconds.
    ExpiresAt(i64),
    ApiKey(&'a str),
    Boost(Boost),
    Import(&'a str),
    Code {
        item: &'a str,
        code: &'a str,
    },
    SoldOut(&'a str),
    /// Says that one of the `Parts`, which come before it, is what a draw gave.
    Drawn {
        part: usize,
        draw: Option<&'a str>,
        row: Option<u32>,
    },
    Item(&'a str),
    Left(i64),
    Order(u32),
    EarnedOn(DayIndex),
    Preferences(Preferences),
    Undoes(&'a str),
    UndoesType(u8),
    PointsOfMonth(MonthIndex, i64),
    From(&'a str),
    Group(&'a str),
}

#[derive(Serialize, Deserialize)]
struct Part<'a> {
    rule: Rule,
    days: Option<u32>,
    amounts: Amounts,
    #[serde(borrow)]
    items: Items<'a>,
}

pub(crate) const fn kind_number(kind: EventType) -> u8 {
    kind as u8
}

fn numbered_kind(number: u8) -> Result<EventType, FormatError> {
    let mut kinds = EventType::ALL.iter().copied();
    kinds
        .find(|kind| kind_number(*kind) == number)
        .ok_or(FormatError::Damaged)
}

fn number_in<T: PartialEq>(list: &[T], item: T) -> u8 {
    let index = list.iter().position(|listed| *listed == item);
    index.expect("every variant is listed") as u8
}

fn numbered<T: Copy>(list: &[T], number: u8) -> Result<T, FormatError> {
    list.get(usize::from(number))
        .copied()
        .ok_or(FormatError::Damaged)
}

fn indexes(days: &[Day]) -> Vec<DayIndex> {
    days.iter().copied().map(DayIndex::of).collect()
}

fn read_instant(seconds: i64) -> Result<DateTime<Utc>, FormatError> {
    DateTime::from_timestamp_secs(seconds).ok_or(FormatError::Damaged)
}

fn read_text<const MAX: usize>(text: &str) -> Result<Text<MAX>, FormatError> {
    Text::try_from(text.to_owned()).map_err(|_| FormatError::Damaged)
}

fn read_days(indexes: Vec<DayIndex>) -> Result<Vec<Day>, FormatError> {
    indexes.into_iter().map(DayIndex::read).collect()
}

/// What follows from the integers alone, for the fields that have no column.
struct Implied {
    status: Option<Status>,
    /// The one part, if there are parts at all.
    daily_points: Option<i64>,
    cost: Option<u32>,
    current: Option<u32>,
    has_parts: bool,
}

impl Implied {
    fn parts(&self) -> Option<Vec<RewardPart>> {
        let daily = self.daily_points.map(RewardPart::daily);
        self.has_parts.then(|| Vec::from_iter(daily))
    }
}

impl PackedEvent {
    pub(crate) fn of(event: &Event) -> Self {
        let id = EventId::parse(&event.id);
        let mut packed = Self {
            id_time: id.map_or(0, |id| id.time),
            id_random: id.map_or(0, |id| id.random),
            at: event.at.timestamp(),
            kind: kind_number(event.kind),
            points: event.points,
            day: event.day.map(Day::index),
            streak: event
                .streak_length
                .filter(|length| *length <= LONGEST_STREAK_IN_COLUMN),
            month_count: event.month_count.and_then(|count| count.try_into().ok()),
            extras: None,
        };
        let mut extras = packed.differences(event);
        if id.is_none() {
            extras.push(Extra::Id(&event.id));
        }
        if !extras.is_empty() {
            packed.extras = Some(extras.iter().flat_map(Extra::encode).collect());
        }
        packed
    }

    pub(crate) fn read(&self, user: UserId) -> Result<Event, FormatError> {
        let kind = numbered_kind(self.kind)?;
        let implied = self.implied(kind);
        let day = |index| Day::from_index(index).ok_or(FormatError::Damaged);
        let id = EventId {
            time: self.id_time,
            random: self.id_random,
        };
        let at = read_instant(self.at)?;
        let mut event = Event {
            points: self.points,
            day: self.day.map(day).transpose()?,
            status: implied.status,
            streak_length: self.streak,
            parts: implied.parts(),
            cost: implied.cost,
            current: implied.current,
            month_count: self.month_count.map(u32::from),
            ..Event::bare(id.to_string(), kind, user, at)
        };
        let mut unread = self.extras.as_deref().unwrap_or_default();
        let mut names_its_track = false;
        while !unread.is_empty() {
            let (extra, rest) = postcard::take_from_bytes::<Extra<'_>>(unread)?;
            names_its_track |= matches!(extra, Extra::Track(_));
            extra.apply_to(&mut event)?;
            unread = rest;
        }
        if !names_its_track {
            event.track = self.implied_track(&event);
        }
        Ok(event)
    }

    fn implied_track(&self, event: &Event) -> Option<TrackId> {
        let is_explained = self.month_count.is_some();
        let has_track = event.day.is_some()
            || event.pause.is_some()
            || event.kind == EventType::Imported
            || event.freezes != 0;
        (is_explained && has_track).then_some(TrackId::DEFAULT)
    }

    fn implied(&self, kind: EventType) -> Implied {
        let is_explained = self.month_count.is_some();
        let pays_daily = kind == EventType::Checked && self.points != 0;
        Implied {
            status: match kind {
                EventType::Checked => Some(Status::Checked),
                EventType::MadeUp => Some(Status::MadeUp),
                EventType::Frozen => Some(Status::Frozen),
                _ => None,
            },
            daily_points: pays_daily.then_some(self.points),
            cost: is_explained.then_some(0),
            current: self.streak.filter(|_| is_explained),
            has_parts: is_explained,
        }
    }

    fn differences<'e>(&self, event: &'e Event) -> Vec<Extra<'e>> {
        // Every field is named, so that a new one does not compile until it is stored.
        let Event {
            id: _,
            version: _,
            user: _,
            points: _,
            day: _,
            kind,
            at,
            happened_at,
            freezes,
            cards,
            ref items,
            ref codes,
            ref sold_out,
            ref item,
            left,
            order,
            earned_on,
            status,
            streak_length,
            ref milestones,
            ref days,
            ref thawed,
            ref source,
            ref reason,
            ref offer,
            pause,
            amount,
            boost,
            preferences,
            ref undoes,
            undoes_type,
            ref points_by_month,
            ref from,
            ref group,
            ref key,
            ref api_key,
            ref import,
            at_risk,
            expires_at,
            ref parts,
            ref track,
            cost,
            current,
            month_count,
        } = *event;
        let implied = self.implied(kind);
        let mut extras = Vec::new();
        extras.extend(source.as_deref().map(Extra::of_source));
        extras.extend(reason.as_deref().map(Extra::Reason));
        extras.extend(key.as_deref().map(Extra::Key));
        extras.extend(api_key.as_deref().map(Extra::ApiKey));
        extras.extend(import.as_deref().map(Extra::Import));
        extras.extend(offer.as_deref().map(Extra::Offer));
        extras.extend(pause.map(DayRange::of).map(Extra::Pause));
        extras.extend(happened_at.map(|at| Extra::HappenedAt(at.timestamp())));
        extras.extend(amount.map(Extra::Amount));
        extras.extend(boost.map(|boost| Extra::Boost(Boost::of(boost.into()))));
        extras.extend(at_risk.map(Extra::AtRisk));
        extras.extend(expires_at.map(|at| Extra::ExpiresAt(at.timestamp())));
        extras.extend(codes.iter().map(Extra::of_code));
        extras.extend(sold_out.iter().map(|item| Extra::SoldOut(item)));
        extras.extend(item.as_deref().map(Extra::Item));
        extras.extend(left.map(Extra::Left));
        extras.extend(order.map(Extra::Order));
        extras.extend(earned_on.map(DayIndex::of).map(Extra::EarnedOn));
        extras.extend(preferences.map(Preferences::of).map(Extra::Preferences));
        extras.extend(undoes.as_deref().map(Extra::Undoes));
        extras.extend(undoes_type.map(kind_number).map(Extra::UndoesType));
        for (month, points) in points_by_month.iter() {
            extras.push(Extra::PointsOfMonth(MonthIndex::of(*month), *points));
        }
        extras.extend(from.as_deref().map(Extra::From));
        extras.extend(group.as_deref().map(Extra::Group));
        if freezes != 0 {
            extras.push(Extra::Freezes(freezes));
        }
        if cards != 0 {
            extras.push(Extra::Cards(cards));
        }
        if !items.is_empty() {
            extras.push(Extra::Items(Items::of(items)));
        }
        if status != implied.status {
            extras.push(Extra::Status(
                status.map(|status| number_in(&STATUSES, status)),
            ));
        }
        if !milestones.is_empty() {
            extras.push(Extra::Milestones(milestones.clone()));
        }
        if !days.is_empty() {
            extras.push(Extra::Days(indexes(days)));
        }
        if !thawed.is_empty() {
            extras.push(Extra::Thawed(indexes(thawed)));
        }
        if *parts != implied.parts() {
            let parts = parts.as_ref();
            extras.push(Extra::Parts(
                parts.map(|parts| parts.iter().map(Part::of).collect()),
            ));
        }
        extras.extend(
            parts
                .iter()
                .flatten()
                .enumerate()
                .filter_map(Extra::of_draw),
        );
        if *track != self.implied_track(event) {
            extras.push(Extra::Track(track.as_deref()));
        }
        if cost != implied.cost {
            extras.push(Extra::Cost(cost));
        }
        if current != implied.current {
            extras.push(Extra::Current(current));
        }
        if streak_length != self.streak {
            extras.push(Extra::StreakLength(streak_length));
        }
        if month_count != self.month_count.map(u32::from) {
            extras.push(Extra::MonthCount(month_count));
        }
        if at.timestamp_subsec_nanos() != 0 {
            extras.push(Extra::Nanoseconds(at.timestamp_subsec_nanos()));
        }
        extras
    }
}

impl<'a> Extra<'a> {
    fn of_source(source: &'a str) -> Self {
        match source {
            CALENDAR_SOURCE => Self::FromCalendar,
            other => Self::Source(other),
        }
    }

    fn of_code(given: &'a ItemCode) -> Self {
        Self::Code {
            item: &given.item,
            code: given.code.expose(),
        }
    }

    fn of_draw((index, part): (usize, &'a RewardPart)) -> Option<Self> {
        (part.draw.is_some() || part.row.is_some()).then_some(Self::Drawn {
            part: index,
            draw: part.draw.as_deref(),
            row: part.row,
        })
    }

    fn encode(&self) -> Vec<u8> {
        postcard::to_allocvec(self).expect("every length is known")
    }

    fn apply_to(self, event: &mut Event) -> Result<(), FormatError> {
        match self {
            Self::Source(source) => event.source = Some(source.into()),
            Self::FromCalendar => event.source = Some(CALENDAR_SOURCE.into()),
            Self::Reason(reason) => event.reason = Some(reason.into()),
            Self::Key(key) => event.key = Some(key.into()),
            Self::ApiKey(name) => event.api_key = Some(read_text(name)?),
            Self::Import(id) => event.import = Some(read_text(id)?),
            Self::Offer(offer) => event.offer = Some(offer.parse()?),
            Self::Pause(days) => event.pause = Some(days.read()?),
            Self::HappenedAt(seconds) => event.happened_at = Some(read_instant(seconds)?),
            Self::ExpiresAt(seconds) => event.expires_at = Some(read_instant(seconds)?),
            Self::AtRisk(at_risk) => event.at_risk = Some(at_risk),
            Self::Amount(amount) => event.amount = Some(amount),
            Self::Boost(boost) => event.boost = Some(boost.read()?.into()),
            Self::Freezes(freezes) => event.freezes = freezes,
            Self::Cards(cards) => event.cards = cards,
            Self::Items(items) => event.items = items.read()?,
            Self::Code { item, code } => event.codes.push(ItemCode {
                item: item.parse()?,
                code: code
                    .to_owned()
                    .try_into()
                    .map_err(|_| FormatError::Damaged)?,
            }),
            Self::SoldOut(item) => event.sold_out.push(item.parse()?),
            Self::Drawn { part, draw, row } => {
                let part = event.parts.iter_mut().flatten().nth(part);
                let part = part.ok_or(FormatError::Damaged)?;
                part.draw = draw.map(str::parse).transpose()?;
                part.row = row;
            }
            Self::Item(item) => event.item = Some(item.parse()?),
            Self::Order(order) => event.order = Some(order),
            Self::EarnedOn(day) => event.earned_on = Some(day.read()?),
            Self::Preferences(preferences) => event.preferences = Some(preferences.read()?),
            Self::Undoes(id) => event.undoes = Some(id.into()),
            Self::UndoesType(number) => event.undoes_type = Some(numbered_kind(number)?),
            Self::PointsOfMonth(month, points) => event.points_by_month.set(month.read()?, points),
            Self::From(user) => event.from = Some(user.into()),
            Self::Group(id) => event.group = Some(id.parse()?),
            Self::Left(left) => event.left = Some(left),
            Self::Status(number) => {
                event.status = number
                    .map(|number| numbered(&STATUSES, number))
                    .transpose()?;
            }
            Self::Milestones(milestones) => event.milestones = milestones,
            Self::Days(days) => event.days = read_days(days)?,
            Self::Thawed(days) => event.thawed = read_days(days)?,
            Self::Parts(parts) => {
                let read = |parts: Vec<Part<'_>>| parts.into_iter().map(Part::read).collect();
                event.parts = parts.map(read).transpose()?;
            }
            Self::Track(track) => event.track = track.map(str::parse).transpose()?,
            Self::Cost(cost) => event.cost = cost,
            Self::Current(current) => event.current = current,
            Self::StreakLength(length) => event.streak_length = length,
            Self::MonthCount(count) => event.month_count = count,
            Self::Id(id) => event.id = id.into(),
            Self::Nanoseconds(nanoseconds) => {
                let at = DateTime::from_timestamp(event.at.timestamp(), nanoseconds);
                event.at = at.ok_or(FormatError::Damaged)?;
            }
        }
        Ok(())
    }
}

impl<'a> Part<'a> {
    fn of(part: &'a RewardPart) -> Self {
        Self {
            rule: Rule::of(part.rule),
            days: part.days,
            amounts: Amounts::of(&part.amounts()),
            items: Items::of(&part.items),
        }
    }

    fn read(self) -> Result<RewardPart, FormatError> {
        let amounts = daybit_shared::Amounts {
            items: self.items.read()?,
            ..self.amounts.read()
        };
        Ok(RewardPart::new(self.rule.read(), self.days, amounts))
    }
}

/// One user's events, as one value.
pub(crate) fn encode_events(events: &[Event]) -> Vec<u8> {
    let packed: Vec<_> = events.iter().map(PackedEvent::of).collect();
    postcard::to_allocvec(&packed).expect("every length in an event is known")
}

pub(crate) fn decode_events(bytes: &[u8], user: &UserId) -> Result<Vec<Event>, FormatError> {
    let packed: Vec<PackedEvent> = postcard::from_bytes(bytes)?;
    packed
        .iter()
        .map(|event| event.read(user.clone()))
        .collect()
}
