"""Generated from the OpenAPI document by `./check generate`."""

from __future__ import annotations

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field
from typing_extensions import TypeAliasType

from daybit._model import Model


class Active(Model):
    any: int
    """Users checked on any day of the range."""
    every: int
    """Users checked on every day of it."""


class Activity(Model):
    amount: int
    at: AwareDatetime | None = None
    """When it happened, if that was earlier. It needs the API key, and `late_minutes`."""
    source: str | None = None
    zone: str | None = None
    """A hint: used only if the user has no zone yet."""


class ArchiveReport(Model):
    events_forgotten: int
    months_archived: int
    months_forgotten: int
    next: str | None = None
    """Pass this as `after` to go on. Null when the pass is complete."""
    users: int
    users_left: int
    """Users whose pass failed. The next pass tries them again."""


Board = TypeAliasType("Board", Literal["current", "longest", "month", "points"] | str)


class Boost(Model):
    """Multiplies the points that one user earns."""

    percent: int
    """200 doubles them. 100 removes the boost."""
    until: AwareDatetime | None = None
    """Without it, the boost lasts until it is changed."""


class CatchUpState(Model):
    users_done: int


class ClockLeap(Model):
    """While it stands, background work archives and deletes nothing."""

    believed_in_seconds: int
    """How much longer it has to hold."""
    expected: AwareDatetime
    """What the clock should say, going by the last time that was believed."""
    now: AwareDatetime
    """What it says."""


class DayAmount(Model):
    amount: int
    day: date


class DayCorrection(Model):
    reason: str
    status: Literal["checked", "frozen", "missed"] | str


class DayCount(Model):
    """Of a week, or of a part of one."""

    checked: int
    covered: int
    """Those that are checked, frozen or excused."""


class DayRange(Model):
    """Both days count."""

    from_: Annotated[date, Field(alias="from")]
    to: date


class Difference(Model):
    detail: str
    user: str


class EndpointChoice(Model):
    endpoint: str | None = None
    """Every endpoint if left out."""


class EndpointState(Model):
    endpoint: str
    failing: int
    """Those of them that have failed, and will be tried again."""
    held_until: AwareDatetime | None = None
    """It is down or has asked for a pause, and is sent nothing before then."""
    is_gone: bool
    """It has answered 410, and is sent nothing until `POST /v1/webhooks/send-now`."""
    label: str
    """What metrics and logs call it."""
    last_error: str | None = None
    """Why the oldest of the failing events failed, or else of those set aside."""
    set_aside: int
    waiting: int
    """Events not yet delivered, or not yet looked at."""


class Entry(Model):
    name: str | None = None
    rank: int
    """Ties share a rank, and the next rank is skipped."""
    user: str
    value: int


class FreezeRules(Model):
    earn_every: int | None = None
    max_held: int | None = None


class GoalProgress(Model):
    """Today's, which may pass the goal."""

    amount: int
    goal: int


class GroupDays(Model):
    """Days of the month, numbered from 1."""

    any_days: list[int]
    every_days: list[int]


class Headcount(Model):
    day: date
    users: int


class Headcounts(Model):
    days: list[Headcount]


class Health(Model):
    status: str
    """`ok`, or `degraded` while SQL answers reads that Redis should."""


class KeyChange(Model):
    from_: Annotated[Any, Field(alias="from")]
    """Null if the key was left out."""
    key: str
    """Like `rewards.daily[2]`."""
    to: Any


class Leaderboard(Model):
    entries: list[Entry]


class MakeUpRules(Model):
    before_first: bool | None = None
    """Whether a day before the user's first checked one can be made up."""
    cost: int | None = None
    per_month: int | None = None
    window_days: int | None = None


class MonthExport(Model):
    """Days are numbered from 1."""

    checked: list[int]
    days_off: list[int] | None = None
    frozen: list[int]
    frozen_free: list[int] | None = None
    """Those of `frozen` on which no freeze was spent. It and the rest are left out if empty."""
    made_up: list[int]
    month: str
    paused: list[int] | None = None
    rest_days: list[int] | None = None
    """A day among these three is excused, unless it is checked or frozen."""
    revoked: list[int]


class MonthState(Model):
    """Days are numbered from 1."""

    checked: list[int]
    """Includes `made_up`."""
    count: int
    excused: list[int]
    """Includes today and later days that will be excused if they are left unchecked."""
    frozen: list[int]
    made_up: list[int]
    month: str


class Months(Model):
    months: list[MonthState]


class NamedEntry(Model):
    mine: bool
    """Whether this is the user who sees the board."""
    name: str
    rank: int
    """Ties share a rank, and the next rank is skipped."""
    value: int


class NewDaysOff(Model):
    from_: Annotated[date, Field(alias="from")]
    """Up to 28 days back."""
    reason: str
    """Users see it on their calendars."""
    to: date
    """The last of them."""
    track: str | None = None
    """Every track if left out."""


class NewPause(Model):
    from_: Annotated[date, Field(alias="from")]
    to: date
    """Its last day."""
    zone: str | None = None
    """A hint: used only if the user has no zone yet."""


class NoticeBacklog(Model):
    due: int
    """Users who may have a notice, counted once for each track."""
    lag_seconds: int
    """How long the first of them has waited."""


class Operations(Model):
    """The state of the background work."""

    boards_behind: bool
    """Whether there are writes that the leaderboards have yet to take in."""
    catch_up: CatchUpState | None = None
    clock_leap: ClockLeap | None = None
    database_went_back_at: AwareDatetime | None = None
    """Null unless the database was found to be an earlier copy within the last week."""
    last_archive: AwareDatetime | None = None
    notices: NoticeBacklog | None = None
    redis_shards_behind: int
    """Of Redis's 64 shards, those whose reads SQL is answering on this server."""
    users: int
    webhooks: list[EndpointState]


class Peaks(Model):
    """
    How high the counts of days stood before a correction lowered them. A count pays only when it
    passes its peak. Counts that never fell need no entry: they are their own peak.
    """

    months: dict[str, int]
    total: int


class PointRange(Model):
    """Each amount from `min` to `max` is as likely. They are the same for a fixed amount."""

    max: int
    min: int


class PointRules(Model):
    """Of `rewards`, the points that are sure to be paid for a streak."""

    cycle: bool
    daily: list[int]
    every: dict[str, int]
    milestones: dict[str, int]


class Price(Model):
    """What a make-up takes from the balances. A free one takes 0 of each."""

    cards: int
    points: int


class Prize(Model):
    """What a rule gives. A file may write it as just a number of points."""

    cards: int
    freezes: int
    items: dict[str, int]
    points: PointRange


class Problem(Model):
    """An error, as RFC 9457 describes."""

    code: str
    """A stable name for programs to match on."""
    detail: str
    status: int
    title: str
    """The status's phrase, in English or Chinese as `Accept-Language` asks."""


class Purchase(Model):
    offer: str
    """Its id in the catalog's `shop`."""
    price: int | None = None
    """The price that the user was shown. If it is another by now, nothing is charged."""


class Ranking(Model):
    """Where a user stands among those with a name."""

    rank: int
    value: int


class RepairReport(Model):
    differences: list[Difference]
    """What still differs."""
    mended: list[Difference]
    """What differed, and no longer does."""
    next: str | None = None
    """Pass this as `after` to go on. Null when every user has been compared."""
    users: int


class Resend(Model):
    """With neither field, everything that was set aside is sent again."""

    endpoint: str | None = None
    event: str | None = None
    """An event's id."""


class Resent(Model):
    queued: int


class Retention(Model):
    retained: dict[str, int]
    """Of those users, how many were checked that many days later."""
    users: int


class RewardRules(Model):
    """Which prizes there are, and for what."""

    cycle: bool | None = None
    daily: list[Prize] | None = None
    """The ladder."""
    daily_by: Literal["streak", "month", "total"] | str | None = None
    """The count that climbs the ladder."""
    every: dict[str, Prize] | None = None
    milestones: dict[str, Prize] | None = None
    monthly: dict[str, Prize] | None = None
    totals: dict[str, Prize] | None = None


class RuleVersion(Model):
    after_defaults: bool | None = None
    """A first version reaches back for ever, unless users lived by the product's defaults before."""
    api_key: str | None = None
    """The named API key that made it."""
    at: AwareDatetime
    by: Literal["file", "left_file", "api", "console", "restore"] | str
    """How a version was made."""
    keys: dict[str, Any]
    subject: str
    """`catalog`, or `tracks/` or `days-off/` and an id."""
    version: int
    """Each subject counts its own, from 1."""


class RulesExport(Model):
    """What an export holds of the rules."""

    rules: list[RuleVersion]
    """Oldest first."""


class Rung(Model):
    bonus: Prize | None = None
    count: int
    """
    The streak, the month's count or the total, as `daily_by` says. On a weekly track, the
    week's count stands in for the streak.
    """
    prize: Prize
    reached: bool
    """It is behind the user, and will not be paid again."""


class SettingsPatch(Model):
    day_start: str | None = None
    force: bool | None = None
    """Passes the month's limit on changes of zone and day start. It needs the API key."""
    hidden_from_boards: bool | None = None
    """Keeps the user off every leaderboard, whatever their name. It needs the API key."""
    name: str | None = None
    """Null removes the name, and so does one with no visible character."""
    remind_at: str | None = None
    zone: str | None = None


class StoredPause(Model):
    by: Literal["user", "operator"] | str
    """Only a user's own pause uses their allowance."""
    days: DayRange


class TestClock(Model):
    now: AwareDatetime


class TestEvent(Model):
    """Shows whether a receiver works. It is in no ledger, and about no user."""

    at: AwareDatetime
    id: str
    type: Literal["webhook.test"] | str
    version: int


class TestResult(Model):
    endpoint: str
    error: str | None = None
    """Null if the endpoint took the event."""


class TestResults(Model):
    results: list[TestResult]


class Title(Model):
    """What users see a thing called. A file may give one text, or only one of the two languages."""

    en: str
    zh: str


class Token(Model):
    expires_at: AwareDatetime
    token: str
    url: str
    """Opens the user's calendar."""


class TokenRequest(Model):
    expires_in: int | None = None
    """Seconds, up to 400 days. A day if left out."""


class Upload(Model):
    events: int
    """How many events its parts hold together."""
    id: str


class UsedInMonth(Model):
    month: str
    used: int


class UserBoard(Model):
    """A board as one user sees it: only users with a name, and nobody's id."""

    entries: list[NamedEntry]
    place: Ranking | None = None


class VerifyReport(Model):
    differences: list[Difference]
    next: str | None = None
    """Pass this as `after` to go on. Null when every user has been compared."""
    users: int


class WeekState(Model):
    """Today's week."""

    count: int
    """Its checked days."""
    from_: Annotated[date, Field(alias="from")]
    goal: int
    to: date


class Adjustment(Model):
    cards: int | None = None
    freezes: int | None = None
    items: dict[str, int] | None = None
    points: int | None = None
    reason: str
    source: str | None = None


class Amounts(Model):
    """Balances, or a change to them."""

    cards: int
    freezes: int
    items: dict[str, int] | None = None
    points: int


class BatchCheckIn(Model):
    at: AwareDatetime | None = None
    day: date | None = None
    source: str | None = None
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    zone: str | None = None


class BatchCheckIns(Model):
    check_ins: list[BatchCheckIn]
    track: str | None = None
    """`default` if left out."""


class CheckIn(Model):
    at: AwareDatetime | None = None
    """When it happened, if that was earlier. It needs the API key, and `late_minutes`."""
    day: date | None = None
    source: str | None = None
    zone: str | None = None
    """A hint: used only if the user has no zone yet."""


class DatedBoost(Model):
    """For everyone, on the days from `from` to `to`, both included."""

    from_: Annotated[date, Field(alias="from")]
    percent: int
    to: date


class DayState(Model):
    day: date
    offset: int
    status: Literal["checked", "made_up", "frozen", "excused", "missed", "open", "future"] | str
    streak_length: int
    """The streak as of this day."""


class DeclaredDaysOff(Model):
    declared_at: AwareDatetime
    from_: Annotated[date, Field(alias="from")]
    id: int
    """Later days off have higher ones."""
    reason: str
    to: date
    track: str | None = None


class FinanceCause(Model):
    cause: str
    """The `rule` of a reward's part, or else the `type` of the event."""
    issued: Amounts
    source: str | None = None
    """That of an adjustment."""
    spent: Amounts
    track: str


class FinanceDay(Model):
    causes: list[FinanceCause]
    """They add up to the two above."""
    day: date
    issued: Amounts
    spent: Amounts


class Finances(Model):
    complete: bool
    """False if an upgrade kept an event that it could not read, and so could not count."""
    days: list[FinanceDay]
    """Every day of the range, in the default zone."""


class GroupRequest(Model):
    month: str
    track: str | None = None
    """`default` if left out."""
    users: list[str]


class ImportUser(Model):
    days: list[date]
    """The checked ones."""
    excused: list[date] | None = None
    """Skipped days, which do the same. Today and later ones become pauses."""
    frozen: list[date] | None = None
    """They keep a streak going, and cost no freeze."""
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    zone: str | None = None
    """A hint: used only if the user has no zone yet."""


class Item(Model):
    """Something that daybit counts, and the host app gives a meaning, such as a coupon."""

    icon: str | None = None
    """An emoji, or a character or two."""
    title: Title | None = None


class LeftOut(Model):
    """A user who is stored, but cannot be exported."""

    detail: str
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""


class ListedTrack(Model):
    id: str
    in_file: bool
    """The configuration file defines it, so it takes no `PUT`."""
    keys: dict[str, Any]
    running: bool
    """Whether today, in the default zone, is within its dates."""
    version: int


class ListedVersion(Model):
    api_key: str | None = None
    """The named API key that made it."""
    at: AwareDatetime
    by: Literal["file", "left_file", "api", "console", "restore"] | str
    """How a version was made."""
    changes: list[KeyChange]
    """From the version before."""
    keys: dict[str, Any]
    version: int


class MakeUp(Model):
    day: date
    dry_run: bool | None = None
    """Answers as the real call would, and stores nothing."""
    price: Price | None = None
    reason: str | None = None
    source: str | None = None
    zone: str | None = None
    """A hint: used only if the user has no zone yet."""


class MonthPrize(Model):
    days: int
    prize: Prize
    reached: bool


class NoticeRules(Model):
    remind_at: str | None = None
    remind_for_days: int | None = None
    """Users with no streak are reminded for so many days after their last checked one."""
    streak_lost: bool | None = None


class Offer(Model):
    """Something to spend points on."""

    gives: Prize
    """It holds no points."""
    per_month: int | None = None
    """How often one user can buy it in a month of their own calendar."""
    price: int
    title: Title | None = None
    track: str | None = None
    """Whose freezes it gives."""


class Rejected(Model):
    code: str
    day: date
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""


class RestoreReport(Model):
    conflicts: list[str]
    """Users who were here already with other data. They are left as they are."""
    existing: int
    """Users who were here already with the same days, settings and balances."""
    restored: int


class RewardPart(Model):
    """What one rule paid."""

    cards: int | None = None
    days: int | None = None
    """The length of the milestone or the lap, or the count that was reached."""
    freezes: int
    items: dict[str, int] | None = None
    points: int
    rule: Literal["daily", "milestones", "every", "earn_every", "monthly", "totals", "boosts"] | str
    """A rule that pays, by its key in the configuration."""


class Rules(Model):
    """The part of the configuration that decides outcomes."""

    boosts: list[DatedBoost] | None = None
    day_start: str
    days_per_week: int | None = None
    """With it, streaks count weeks."""
    ends: date | None = None
    freezes: FreezeRules
    goal: int | None = None
    """With it, a day is checked when its activities add up to so much."""
    late_minutes: int | None = None
    make_up: MakeUpRules
    notices: NoticeRules | None = None
    pause_days_per_year: int | None = None
    points: PointRules
    rest_days: list[str] | None = None
    rewards: RewardRules | None = None
    self_check_in: bool
    starts: date | None = None
    title: Title | None = None
    track: str | None = None
    user_zones: bool
    week_start: str | None = None
    zone: str
    zone_changes_per_month: int


class RunningTrack(Model):
    ends: date | None = None
    id: str
    starts: date | None = None
    title: Title | None = None


class SharedStreakRequest(Model):
    since: date | None = None
    track: str | None = None
    """`default` if left out. Its streaks must count days."""
    users: list[str]


class SharedStreakState(Model):
    current: int
    waiting_for: list[str]
    """Those for whom the earliest of the users' todays is not in a run yet."""


class StatesRequest(Model):
    month: str | None = None
    track: str | None = None
    """`default` if left out."""
    users: list[str]


class Streak(Model):
    current: int
    longest: int
    total: int
    """The checked days, whatever the unit."""
    unit: Literal["day", "week"] | str
    """What `current` and `longest` count."""


class TrackList(Model):
    tracks: list[ListedTrack]


class Upcoming(Model):
    """All that it takes to draw the reward strip and the month's prizes. No prize here is boosted."""

    boost_percent: int
    """Today's boosts together, rounded down. 100 for none."""
    daily_by: Literal["streak", "month", "total"] | str
    """The count that climbs the ladder."""
    month_count: int
    """The checked days of today's month."""
    monthly: list[MonthPrize]
    """The prizes of today's month, fewest days first."""
    strip: list[Rung]
    """Up to seven rungs of the ladder, with today's among them."""
    today: int
    """The `count` of today's rung, whether or not today is checked yet."""


class VersionList(Model):
    versions: list[ListedVersion]
    """Oldest first."""


class WeekRule(Model):
    goal: int
    """The checked days that meet a week."""
    start: str


class WeekSummary(Model):
    """What a summary knows of weeks."""

    begun: DayCount
    """The days that it holds of a week which ends after it."""
    rule: WeekRule


class Catalog(Model):
    """The items that users can hold, and what they can buy."""

    items: dict[str, Item] | None = None
    shop: dict[str, Offer] | None = None


class DaysOffList(Model):
    days_off: list[DeclaredDaysOff]
    """In the order in which they were declared."""


class Event(Model):
    """One line of the ledger. The amounts are net changes, so a user's events add up to their stored balances."""

    amount: int | None = None
    """What an activity added to its day."""
    api_key: str | None = None
    """The named API key that asked for it."""
    at: AwareDatetime
    at_risk: bool | None = None
    """In a reminder: there is a streak, and no freeze would save it."""
    cards: int
    cost: int | None = None
    """The points charged."""
    current: int | None = None
    """The current streak after the write."""
    day: date | None = None
    days: list[date] | None = None
    """The days that an import added, or all that one freeze covered if they are several."""
    expires_at: AwareDatetime | None = None
    """When a reminder's day ends."""
    freezes: int
    happened_at: AwareDatetime | None = None
    """The `at` that the request gave."""
    id: str
    items: dict[str, int] | None = None
    key: str | None = None
    """The `Idempotency-Key` of an adjustment, a purchase or an activity."""
    milestones: list[int] | None = None
    month_count: int | None = None
    """The checked days after the write, in the month of `day` or else in today's."""
    offer: str | None = None
    """What was bought."""
    parts: list[RewardPart] | None = None
    """Which rule paid what. An erasure, and an event from release 0.1, lack this and all below."""
    pause: DayRange | None = None
    points: int
    reason: str | None = None
    source: str | None = None
    status: (
        Literal["checked", "made_up", "frozen", "excused", "missed", "open", "future"] | str | None
    ) = None
    streak_length: int | None = None
    """The streak as of `day`."""
    thawed: list[date] | None = None
    """The frozen days that were cleared, because they turned out to need no freeze."""
    track: str | None = None
    type: (
        Literal[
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
        ]
        | str
    )
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    version: int
    """The version of this format: 1."""


class EventPage(Model):
    events: list[Event]
    next: str
    """Pass this as `after`, also when the page is empty."""


class FailedDelivery(Model):
    """An event that a webhook endpoint has not taken."""

    attempts: int
    endpoint: str
    error: str
    event: Event
    next_try: AwareDatetime | None = None
    """The earliest. There is none once it is set aside, or while its endpoint is gone."""


class Forgotten(Model):
    """What is left of the days before `until`, and of the events, that the retention limit dropped."""

    amounts: Amounts
    last_checked: date | None = None
    longest: int
    open_run: int
    total: int
    until: str
    week: WeekSummary | None = None


class Import(Model):
    dry_run: bool | None = None
    """Reports what would happen, and stores nothing."""
    track: str | None = None
    """`default` if left out."""
    users: list[ImportUser]


class ImportReport(Model):
    added: int
    existing: int
    rejected: list[Rejected]
    users_without_zone: int
    """Users whose days follow the default zone until they get one of their own."""


class RestoreEvents(Model):
    """One part of a ledger that is too long for one request."""

    dry_run: bool | None = None
    """Checks the events, and stores nothing."""
    events: list[Event]
    first: int
    """How many events come before this part."""
    upload: str
    """A name that the caller makes up, the same for each part."""
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""


class Reward(Model):
    """What a check-in or make-up earned."""

    cards: int
    freezes: int
    items: dict[str, int]
    milestones: list[int]
    parts: list[RewardPart]
    """Which rule paid what. They add up to the amounts above."""
    points: int
    """All points earned, before any cost."""


class State(Model):
    basis: str | None = None
    """Under `/v1/me` only, for daybit's own calendar. Its content is not public."""
    boost: Boost | None = None
    cards: int
    checked_today: bool
    day_start: str
    freezes: int
    hidden_from_boards: bool
    """Whether an operator keeps the user off the leaderboards."""
    items: dict[str, int]
    """How many are held of each item. Those at 0 are left out."""
    last_checked: date | None = None
    make_ups_left: int
    """The allowance left this month, plus cards."""
    month: MonthState
    name: str | None = None
    now: AwareDatetime
    pause_days_left: int
    """How many days the user may still pause in this calendar year."""
    pauses: list[DayRange]
    """Those that are not over yet, earliest first."""
    points: int
    progress: GoalProgress | None = None
    remind_at: str | None = None
    streak: Streak
    today: date
    today_ends_at: AwareDatetime
    track: str
    upcoming: Upcoming
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    week: WeekState | None = None
    zone: str
    zone_set: bool
    """Whether the user has a stored zone of their own."""


class StateAnswer(Model):
    """A user's state, or the problem if what is stored about that one user is damaged."""

    basis: str | None = None
    """Under `/v1/me` only, for daybit's own calendar. Its content is not public."""
    boost: Boost | None = None
    cards: int | None = None
    checked_today: bool | None = None
    code: str | None = None
    day_start: str | None = None
    detail: str | None = None
    freezes: int | None = None
    hidden_from_boards: bool | None = None
    """Whether an operator keeps the user off the leaderboards."""
    items: dict[str, int] | None = None
    """How many are held of each item. Those at 0 are left out."""
    last_checked: date | None = None
    make_ups_left: int | None = None
    """The allowance left this month, plus cards."""
    month: MonthState | None = None
    name: str | None = None
    now: AwareDatetime | None = None
    pause_days_left: int | None = None
    """How many days the user may still pause in this calendar year."""
    pauses: list[DayRange] | None = None
    """Those that are not over yet, earliest first."""
    points: int | None = None
    progress: GoalProgress | None = None
    remind_at: str | None = None
    streak: Streak | None = None
    today: date | None = None
    today_ends_at: AwareDatetime | None = None
    track: str | None = None
    upcoming: Upcoming | None = None
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    week: WeekState | None = None
    zone: str | None = None
    zone_set: bool | None = None
    """Whether the user has a stored zone of their own."""


class States(Model):
    states: list[StateAnswer]


class Summary(Model):
    """All that streaks need to know about the months before `until`."""

    last_checked: date | None = None
    longest: int
    open_run: int
    """The length of the run that holds the last day, or the last whole week, before `until`."""
    total: int
    until: str
    week: WeekSummary | None = None


class TrackExport(Model):
    """What belongs to a user in one track. The fields mean what they do for the default one."""

    activity: list[DayAmount] | None = None
    """Towards the goals of the last few days."""
    best_streak: int
    days_off_seen: int | None = None
    forgotten: Summary
    freezes: int
    last_today: date
    make_ups: UsedInMonth
    months: list[MonthExport]
    pauses: list[StoredPause] | None = None
    peaks: Peaks | None = None


class TrackStates(Model):
    """A user in every track that is running for them."""

    states: list[State]
    tracks: list[RunningTrack]
    """One for each state, in the same order."""


class UserExport(Model):
    """All that is stored about one user, and one line of an export."""

    activity: list[DayAmount] | None = None
    """Towards the goals of the last few days."""
    balances: Amounts
    best_streak: int
    """Milestones up to this length are used up."""
    boost: Boost | None = None
    day_start: str | None = None
    days_off_seen: int | None = None
    events: list[Event]
    forgotten: Forgotten
    hidden_from_boards: bool | None = None
    """Left out unless it is true."""
    last_today: date
    """Today as of the last write."""
    make_ups: UsedInMonth
    months: list[MonthExport]
    name: str | None = None
    pauses: list[StoredPause] | None = None
    peaks: Peaks | None = None
    purchases: dict[str, UsedInMonth] | None = None
    """How often each offer was bought."""
    remind_at: str | None = None
    tracks: dict[str, TrackExport] | None = None
    """Those other than the default one, which the fields above are about."""
    user: str
    """Case-sensitive, 1 to 128 bytes, and not `.` or `..`. In a request, a JSON integer stands for its digits."""
    version: int
    """The version of this format: 1."""
    zone: str | None = None
    zone_changes: UsedInMonth


class UserPage(Model):
    next: str | None = None
    """Pass this as `after`, even if the page is short. Null on the last page."""
    users: list[State]


class BatchAnswer(Model):
    code: str | None = None
    cost: int | None = None
    day: date | None = None
    detail: str | None = None
    new: bool | None = None
    """False for a repeat, and for an activity that does not reach the goal."""
    offset: int | None = None
    reward: Reward | None = None
    state: State | None = None
    title: str | None = None


class BatchResult(Model):
    """The outcome of one item, or its problem's `code` and `detail`."""

    code: str | None = None
    cost: int | None = None
    day: date | None = None
    detail: str | None = None
    new: bool | None = None
    """False for a repeat, and for an activity that does not reach the goal."""
    offset: int | None = None
    reward: Reward | None = None
    state: State | None = None
    status: int
    """What a single call would have answered."""
    title: str | None = None
    user: str | None = None
    """Null if the item named no user."""


class BatchResults(Model):
    results: list[BatchResult]


class ExportPage(Model):
    left_out: list[LeftOut]
    """A backup that lacks these users is not whole."""
    next: str | None = None
    """Pass this as `after`, even if the page is empty. Null on the last page."""
    users: list[UserExport]


class FailedDeliveries(Model):
    deliveries: list[FailedDelivery]
    next: str
    """Pass this as `after`, also when the page is empty."""


class Outcome(Model):
    cost: int
    day: date
    new: bool
    """False for a repeat, and for an activity that does not reach the goal."""
    offset: int
    reward: Reward
    state: State


class Restore(Model):
    dry_run: bool | None = None
    """Reports what would happen, and stores nothing."""
    upload: Upload | None = None
    users: list[UserExport]
