"""Generated from the OpenAPI document by `./check generate`."""

from __future__ import annotations

from datetime import date
from typing import Annotated, Any, Literal

from pydantic import AwareDatetime, Field
from typing_extensions import TypeAliasType

from daybit._model import Model


class Active(Model):
    """How many users were active in a range of days."""

    any: int
    """The number of users who were checked on any day of the range."""
    every: int
    """The number of users who were checked on every day of the range."""


class Activity(Model):
    """Some progress towards the day's goal."""

    amount: int
    """How much to add, in the unit of the track's `goal`."""
    at: AwareDatetime | None = None
    """
    When it happened, if that was earlier. This needs an API key, and a track with
    `late_minutes`.
    """
    source: str | None = None
    """Your own label for where the request came from. It is copied to the event."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class ApplyRules(Model):
    """Tracks, items and offers to apply together."""

    catalog: dict[str, Any] | None = None
    """
    The tables `items`, `shop` and `draws`, and `points_expire`. Each entry of a table replaces
    the one with its id.
    """
    dry_run: bool | None = None
    """If true, the request reports what would change, but stores nothing."""
    tracks: dict[str, Any] | None = None
    """The rule keys of each track, by id. They replace all the keys that the track has."""


class ArchiveReport(Model):
    """What one page of an archive pass did."""

    events_forgotten: int
    """How many events the retention limit deleted for good."""
    months_archived: int
    """How many month bitmaps were removed from Redis."""
    months_forgotten: int
    """How many months the retention limit deleted for good."""
    next: str | None = None
    """Pass this as `after` to go on. It is null on the last page."""
    users: int
    """How many users had a month's bitmap removed from Redis."""
    users_left: int
    """For how many users the pass failed. The next pass tries them again."""


class BackupState(Model):
    """The state of the daily backups."""

    error: str | None = None
    """Why the last attempt failed. It is null if it did not."""
    is_old: bool
    """Whether there is no backup from the last 26 hours."""
    last: AwareDatetime | None = None
    """When the last backup was taken. It is null if there is none."""


Board = TypeAliasType(
    "Board",
    Literal["current", "longest", "month", "points", "days", "earned", "amount", "order"] | str,
)
"""
What a leaderboard ranks by. Without a period, that is the `current` streak, the `longest`
streak, the checked days of each user's current `month`, or `points`. In a period, it is the
checked `days`, the points `earned` in the track, the `amount` of activities, or the `order` of
a day's check-ins.
"""


class Boost(Model):
    """A boost multiplies the points that one user earns."""

    percent: int
    """The multiplier, in percent. 200 doubles the points, and 100 removes the boost."""
    until: AwareDatetime | None = None
    """When the boost ends. Without this, it lasts until it is changed."""


class CatchUpState(Model):
    """How far the leaderboards and the ledger have caught up with days off, or with a change of rules."""

    users_done: int
    """
    How many users the background job has finished with. Compare it with `users`, the number
    that are stored. It stays at 0 until the job's final pass over the users begins.
    """


class ClockLeap(Model):
    """
    A jump of the server's clock. Until the new time is trusted, background work archives and
    deletes nothing.
    """

    believed_in_seconds: int
    """How much longer the new time has to hold before it is trusted."""
    expected: AwareDatetime
    """What the clock should say, going by the last time that was trusted."""
    now: AwareDatetime
    """What the clock says."""


class CodeExport(Model):
    """One code of an item."""

    code: str
    """The code itself."""
    given: bool
    """Whether it has been given to anyone. Each user's export lists their own."""
    item: str
    """The item's id."""


class CodesAdded(Model):
    """What became of the codes that were sent."""

    added: int
    """How many were added."""
    existing: int
    """
    How many were left out, because they are in some item's pool, have been given already, or
    were listed twice.
    """


class CodesRemoved(Model):
    """What emptying a pool did."""

    removed: int
    """How many unused codes were removed."""


class DayAmount(Model):
    """One day's progress towards a track's goal."""

    amount: int
    """The sum of that day's activities."""
    day: date
    """The date."""
    goal: int | None = None
    """The goal that the day keeps. If it is null, the current goal applies."""


class DayCorrection(Model):
    """A new status for one day."""

    pay: bool | None = None
    """
    If true, the user is paid the prizes that the correction would otherwise use up, such as a
    milestone. They come as a `balance.adjusted` event.
    """
    reason: str
    """Why this is done. It is copied to the event."""
    status: Literal["checked", "frozen", "missed"] | str
    """What the day becomes. A made-up day that is set to `checked` stays made up."""


class DayCount(Model):
    """The days of one week, or of a part of it, counted by their status."""

    checked: int
    """How many days are checked."""
    covered: int
    """How many days are checked, frozen or excused."""


class DayRange(Model):
    """A range of days that includes both ends."""

    from_: Annotated[date, Field(alias="from")]
    """The first day."""
    to: date
    """The last day."""


class DaysSummary(Model):
    """What a user did in one track on a range of dates."""

    amount: int
    """The sum of the days' activities."""
    checked: int
    """How many of the days are checked."""
    longest: int
    """The length of the longest streak, counting only these days. It is in weeks on a weekly track."""
    points: int
    """The points that the days earned, less any that an undo took back. Prices are not taken off."""


class Difference(Model):
    """One way in which a user's record differs from their ledger or their bitmaps."""

    detail: str
    """What differs, in English."""
    user: str
    """The user's id."""


class DiscardDeliveries(Model):
    """Which removed endpoint's events to give up."""

    endpoint: str
    """The name of an endpoint that has left the configuration."""


class Discarded(Model):
    """What discarding an endpoint's events did."""

    discarded: int
    """How many queued deliveries were given up."""


class EndpointChoice(Model):
    """Which webhook endpoints to act on."""

    endpoint: str | None = None
    """The name of one endpoint. If it is left out, the request is for every endpoint."""


class EndpointState(Model):
    """The backlog of one webhook endpoint."""

    endpoint: str
    """The endpoint's `name`, or else its URL without the query."""
    failing: int
    """How many of the waiting events have failed, and will be tried again."""
    held_until: AwareDatetime | None = None
    """The endpoint is sent nothing before this time, because it is down or has asked for a pause."""
    is_gone: bool
    """
    Whether the endpoint has answered 410. It is then sent nothing until
    `POST /v1/webhooks/send-now`.
    """
    is_removed: bool
    """
    Whether the endpoint has left the configuration. Its events then wait for
    `POST /v1/webhooks/move` or `POST /v1/webhooks/discard`.
    """
    label: str
    """What metrics and logs call the endpoint."""
    last_error: str | None = None
    """Why the oldest failing event failed, or else the oldest that was set aside."""
    set_aside: int
    """How many events have used up their attempts."""
    waiting: int
    """How many events are not yet delivered, or not yet looked at."""


class Entry(Model):
    """One user on a leaderboard."""

    name: str | None = None
    """The user's display name."""
    rank: int
    """Users with the same value share a rank, and the next rank is skipped."""
    user: str
    """The user's id."""
    value: int
    """The number that the leaderboard ranks by."""


class ExpiringPoints(Model):
    """The points that expire next."""

    on: date
    """The last day on which they can be spent, in the default zone."""
    points: int
    """How many expire."""


class FreezeRules(Model):
    """How users earn freezes. This is the table `freezes` of a track's rules."""

    earn_every: int | None = None
    """A streak earns a freeze at each multiple of this length. With 0, it earns none."""
    max_held: int | None = None
    """
    A user who holds this many freezes cannot earn or buy more. An adjustment can still give
    them more.
    """


class GoalProgress(Model):
    """Today's progress towards the track's goal."""

    amount: int
    """The sum of today's activities. It may exceed the goal."""
    goal: int
    """The amount that checks the day."""


class GroupChange(Model):
    """A group's settings. A field that is left out keeps its value."""

    name: str | None = None
    """What members see the group called. An empty name removes it."""
    visible: bool | None = None
    """Whether the members can see the group and each other. It is false in a new group."""


class GroupDays(Model):
    """A group's days in one month. Days are numbered from 1."""

    any_days: list[int]
    """The days on which at least one of the users was checked."""
    every_days: list[int]
    """The days on which all of the users were checked."""


class GroupStreak(Model):
    """The streak that a group's members keep together."""

    current: int
    """On how many days of the current run all of them checked in."""


class Headcount(Model):
    """How many users were checked on one day."""

    day: date
    """The date."""
    users: int
    """How many users checked that day."""


class Headcounts(Model):
    """A count for each day of a range."""

    days: list[Headcount]
    """The counts, earliest day first."""


class Health(Model):
    """The answer to a health check."""

    status: str
    """It is `ok`, or `degraded` while SQL answers the reads that Redis should."""


class ItemCode(Model):
    """A code that was given to a user."""

    code: str
    """The code itself."""
    item: str
    """The id of the item that it came with."""


class ItemStock(Model):
    """The counts of one item, across all users."""

    given: int
    """
    How many users have been given in all, by prizes, offers, adjustments and opening balances.
    It leaves out those that an undo took back.
    """
    left: int | None
    """How many more can be won or bought. It is null if the item has neither `stock` nor `codes`."""
    low: bool
    """Whether no more are left than the item's `warn_at`."""


class KeyChange(Model):
    """One rule key whose value differs between a version and the one before it."""

    from_: Annotated[Any, Field(alias="from")]
    """The earlier value. It is null if the earlier version left the key out."""
    key: str
    """The path of the key, such as `rewards.daily[2]`."""
    to: Any
    """The new value. It is null if the new version leaves the key out."""


class Leaderboard(Model):
    """The top of a leaderboard."""

    behind: bool | None = None
    """
    Whether the board lacks some writes that were made before the request. That happens only in
    a long burst of writes. It is left out unless it is true.
    """
    entries: list[Entry]
    """The users at the top, with the best value first."""
    from_: Annotated[date | None, Field(alias="from")] = None
    to: date | None = None


class MakeUpRules(Model):
    """How users make up missed days. This is the table `make_up` of a track's rules."""

    before_first: bool | None = None
    """Whether a day before the user's first checked one can be made up."""
    by_user: bool | None = None
    """Whether users may make up days themselves. It is `self_check_in` if left out."""
    cost: int | None = None
    """What a make-up costs in points."""
    per_month: int | None = None
    """How many make-ups a user may make in a month."""
    window_days: int | None = None
    """How many days back a make-up can reach."""


class Membership(Model):
    """A group that a user is in."""

    id: str
    """The group's id."""
    name: str | None = None
    """What the group is called."""


class MonthExport(Model):
    """
    One month of an export. Days are numbered from 1, and the optional lists are left out if they
    are empty. A day in `rest_days`, `paused` or `days_off` is excused, unless it is checked or
    frozen.
    """

    checked: list[int]
    """The days that are checked, including those in `made_up`."""
    days_off: list[int] | None = None
    """The days that were declared off for everyone."""
    frozen: list[int]
    """The days that are frozen."""
    frozen_free: list[int] | None = None
    """The days of `frozen` on which no freeze was spent."""
    made_up: list[int]
    """The days that were checked by a make-up."""
    month: str
    """The month that the days are in."""
    paused: list[int] | None = None
    """The days that were in one of the user's pauses."""
    rest_days: list[int] | None = None
    """The days that were rest days."""
    revoked: list[int]
    """The checked days that a correction took away. Checking them again earns nothing."""


class MonthState(Model):
    """One user's days in one month. Days are numbered from 1."""

    amounts: dict[str, Any] | None = None
    """
    The sum of each day's activities, by the day's number. Only `/months` gives it, on a track
    with a goal.
    """
    before_first: list[int] | None = None
    """
    The past days that came before the user's first. Do not draw them as missed. Only `/months`
    gives it.
    """
    checked: list[int]
    """The days that are checked, including those in `made_up`."""
    count: int
    """How many days are checked."""
    excused: list[int]
    """
    The days that need no check-in. This includes today and later days that will be excused if
    they are left unchecked.
    """
    frozen: list[int]
    """The missed days that are frozen, and so keep the streak going."""
    made_up: list[int]
    """The days that were checked by a make-up."""
    month: str
    """The month that the days are in."""


class Months(Model):
    """A range of months, earliest first."""

    months: list[MonthState]
    """The user's days in each month."""


class MoveDeliveries(Model):
    """Which removed endpoint's events to move, and where to."""

    endpoint: str
    """The name of an endpoint that has left the configuration."""
    to: str
    """The name of the configured endpoint that is to get them."""


class NamedEntry(Model):
    """One user on a leaderboard that users see."""

    mine: bool
    """Whether this is the user who sees the board."""
    name: str | None
    """
    The user's display name. In a group, it is null if they have none. Elsewhere, it is null if
    the viewer is a guest and this user is not.
    """
    rank: int
    """Users with the same value share a rank, and the next rank is skipped."""
    value: int
    """The number that the leaderboard ranks by."""


class NewCodes(Model):
    """Codes to add to an item's pool."""

    codes: list[str]
    """
    The codes, in the order in which to give them. Each has up to 500 characters. Spaces around
    a code are dropped, and letter case is kept.
    """


class NewDaysOff(Model):
    """The days to excuse for every user."""

    from_: Annotated[date, Field(alias="from")]
    """The first day. It may be up to 28 days ago."""
    reason: str
    """Why the days are off. Users see this on their calendars."""
    to: date
    """The last day."""
    track: str | None = None
    """The id of one track. If it is left out, the days are off in every track."""


class NewPause(Model):
    """The days to pause."""

    from_: Annotated[date, Field(alias="from")]
    """The first day of the pause."""
    to: date
    """The last day of the pause."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class NoticeBacklog(Model):
    """The notices that are due."""

    due: int
    """How many users may have a notice. A user counts once for each track."""
    lag_seconds: int
    """How long the first of them has waited."""


class Nudge(Model):
    """Whom to ask to check in."""

    group: str
    """The id of a group that both users are in."""
    member: str
    """Their `member` in that group. An API key may give their id instead."""


class NudgeResult(Model):
    """What came of a nudge."""

    new: bool
    """It is false if the user had nudged this member today already, so that nothing was sent."""


class Opening(Model):
    """
    A user's opening balances. They are added to what the user holds, once for ever: a later import
    of any opening balances leaves that user as they are. Undoing the import does not take them back.
    """

    cards: int | None = None
    """The user's make-up cards."""
    earned_on: date | None = None
    items: dict[str, int] | None = None
    points: int | None = None
    """The user's points."""


class Operations(Model):
    """The state of the background work."""

    backups: BackupState | None = None
    boards_behind: bool
    """Whether there are writes that the leaderboards have yet to take in."""
    catch_up: CatchUpState | None = None
    clock_leap: ClockLeap | None = None
    database_went_back_at: AwareDatetime | None = None
    """
    When the database was found to be an earlier copy. It is null unless that was in the last
    week.
    """
    last_archive: AwareDatetime | None = None
    """When this server last finished an archive pass."""
    notices: NoticeBacklog | None = None
    redis_shards_behind: int
    """
    How many of Redis's 64 shards this server is not reading, because they are down or behind.
    SQL answers their reads meanwhile.
    """
    users: int
    """How many users are stored."""
    webhooks: list[EndpointState]
    """The backlog of each webhook endpoint."""


class Peaks(Model):
    """
    The highest that a user's counts stood before a correction lowered them. A count earns prizes
    again only once it passes its peak, so nothing is paid twice.
    """

    full_months: list[str] | None = None
    """Months that have been full. One that has ended and is still full needs no entry."""
    lost_laps: dict[str, int] | None = None
    """
    How many laps the user's streaks are below their peak, by the length of a lap. That many
    further laps pay nothing.
    """
    months: dict[str, int]
    """
    The peak of the number of checked days in a month, by month. A month whose count never fell
    needs no entry.
    """
    total: int
    """The peak of the number of checked days in all."""
    weeks: dict[str, int] | None = None
    """The same for the recent weeks of a weekly track, by each week's first day."""


Period = TypeAliasType("Period", Literal["day", "week", "month"] | str)
"""How long a board's period is. A week starts on the track's `week_start`."""


class PointRange(Model):
    """
    The points in a prize. daybit draws an amount from `min` to `max` at random, and every amount is
    equally likely. For a fixed amount, the two are equal.
    """

    max: int
    """The highest amount."""
    min: int
    """The lowest amount."""


class PointsExpire(Model):
    """When points expire. With neither key, they never do."""

    after_months: int | None = None
    after_years: int | None = None


class Price(Model):
    """What a make-up takes from the balances. A free one takes 0 of each."""

    cards: int
    """The make-up cards that it uses."""
    points: int
    """The points that it costs."""


class Prize(Model):
    """What a rule gives. A file may write it as just a number of points."""

    cards: int
    """The make-up cards that it gives."""
    draw: str | None = None
    """The id of a draw of the catalog. The prize also gives one of that draw's rows."""
    freezes: int
    """The freezes that it gives."""
    items: dict[str, int]
    points: PointRange
    """The points that it gives."""


class Problem(Model):
    """An error, in the form of RFC 9457."""

    code: str
    """A stable name for programs to match on."""
    detail: str
    """The cause, in English."""
    status: int
    """The HTTP status."""
    title: str
    """The phrase of the HTTP status. It is in Chinese if `Accept-Language` prefers that."""


class Purchase(Model):
    """A request to buy an offer."""

    offer: str
    """The offer's id in the catalog's `shop`."""
    price: int | None = None
    """
    The price that the user was shown, in points. If the offer now has another, the request is
    refused with `price_changed`.
    """


class Ranking(Model):
    """Where a user stands among the users who have a name, or among the members of a group."""

    rank: int
    """The user's rank, counting from 1."""
    value: int
    """
    The number that the leaderboard ranks by. On a board without a period, it comes from the
    user's state, so it can be newer than their entry.
    """


class RepairOffer(Model):
    """A lost streak that can still be bought back."""

    days: list[date]
    """The missed days that the repair would freeze, earliest first."""
    left: int | None
    """How many repairs the user may still buy this month. It is null if there is no limit."""
    price: int
    """What it costs in points."""
    streak: int
    """The current streak that it would give."""
    until: date
    """The last day on which it can be bought."""


class RepairReport(Model):
    """What one page of a repair did."""

    differences: list[Difference]
    """The differences that remain."""
    mended: list[Difference]
    """The differences that were repaired."""
    mended_books: list[str] | None = None
    """
    The differences in the totals of points and the counts of items that were repaired. Only the
    last page has any.
    """
    next: str | None = None
    """Pass this as `after` to go on. It is null on the last page."""
    users: int
    """How many users were compared."""


class Resend(Model):
    """Which deliveries to try again. With neither field, it means all that were set aside."""

    endpoint: str | None = None
    """Only the deliveries to the endpoint of this name are queued."""
    event: str | None = None
    """Only the deliveries of the event with this id are queued."""


class Resent(Model):
    """What a request to send again did."""

    queued: int
    """How many deliveries are due again."""


class Retention(Model):
    """User retention, which is how many of one day's users came back."""

    retained: dict[str, int]
    """For each number of days, how many of those users were checked exactly that much later."""
    users: int
    """The number of users who were checked on that day."""


class RewardRules(Model):
    """The table `rewards`, which says what earns which prize."""

    cycle: bool | None = None
    """Whether `daily` starts over after its last prize. If not, that prize repeats."""
    daily: list[Prize] | None = None
    """A ladder of prizes: the nth day earns the nth one."""
    daily_by: Literal["streak", "month", "total"] | str | None = None
    """Which count of days picks the prize from `daily`."""
    every: dict[str, Prize] | None = None
    """Prizes for each multiple of a length that a streak reaches."""
    milestones: dict[str, Prize] | None = None
    """Prizes for a streak's length. A user earns each one once."""
    monthly: dict[str, Prize] | None = None
    """Prizes for a number of checked days in one month, or for a `full` month."""
    totals: dict[str, Prize] | None = None
    """Prizes for a number of checked days in all."""


class RowOdds(Model):
    """One row of a draw."""

    chance: float
    """
    The chance, from 0 to 1. It is 0 if the row has run out, or if it has a limited item and the
    user is a guest.
    """
    gives: Prize
    """What the winner gets."""


class RuleVersion(Model):
    """One version of a track's rules, of the catalog, or of a declaration of days off."""

    after_defaults: bool | None = None
    """
    This is true if users already had days under daybit's default rules when this first version
    was made. Those days keep the default rules. Any other first version applies to all earlier
    days too.
    """
    api_key: str | None = None
    """The name of the API key that made it, if that was a named key."""
    at: AwareDatetime
    """When the version was made."""
    by: Literal["file", "left_file", "api", "console", "restore"] | str
    """How the version was made."""
    file_keys: dict[str, Any] | None = None
    """
    The part of the configuration file that this version applied. It is left out of versions that
    do not come from the file.
    """
    keys: dict[str, Any]
    """All the keys of this version."""
    subject: str
    """
    What this is a version of: `catalog`, `tracks/ID`, `days-off/ID`, or `clock` for the default
    zone and day start.
    """
    version: int
    """The version's number. Each subject's versions count from 1."""


class RulesExport(Model):
    """What an export holds of the rules."""

    dice_key: str | None = None
    """The secret behind random prizes, in base64. Exports of earlier releases lack it."""
    rules: list[RuleVersion]
    """The versions, oldest first."""


class Rung(Model):
    """One step of the ladder of daily prizes."""

    bonus: Prize | None = None
    count: int
    """
    The number of days that earns this step. `daily_by` says whether those are days of the
    streak, of the month or in all. On a weekly track, `streak` means the checked days of the
    week.
    """
    paid: bool
    """
    Whether its prize has been paid in full. It is false for a step that was reached without
    that, as by a make-up, or with no room for its freeze.
    """
    prize: Prize
    """The daily prize for this step."""
    reached: bool
    """Whether the user has already reached this step."""


class SettingsPatch(Model):
    """The settings to change."""

    day_start: str | None = None
    force: bool | None = None
    """
    If true, a change of zone or day start ignores the monthly limit, and does not count against
    it. It does not override `user_zones = false`.
    """
    hidden_from_boards: bool | None = None
    """If true, the user is kept off every leaderboard, and their page tells them so."""
    name: str | None = None
    """
    The name that leaderboards show. Null removes it, and so does a name with no visible
    character.
    """
    remind_at: str | None = None
    zone: str | None = None
    """The user's IANA time zone, such as `Asia/Shanghai`."""


class SkippedPrizes(Model):
    """
    Prizes that a user reached without being paid them, as by a make-up or an import. Only those
    that the calendar may still show are kept.
    """

    day: date | None = None
    first: int
    """The lowest count of days whose prize was skipped. A full month counts as 0."""
    last: int
    """The highest count of days whose prize was skipped."""
    rule: (
        Literal["daily", "milestones", "every", "earn_every", "monthly", "totals", "boosts", "shop"]
        | str
    )
    """The rule that lists them, which is `daily` or `monthly`."""


class StoredPause(Model):
    """A range of days on which one user does not have to check in."""

    by: Literal["user", "operator"] | str
    """Who set the pause."""
    days: DayRange
    """The days that are paused."""


class StreakRepair(Model):
    """A request to buy a lost streak back."""

    price: int | None = None
    """
    The price that the user was shown, in points. If it is now another, the request is refused
    with `price_changed`.
    """


class StreakRepairRules(Model):
    """How users buy a lost streak back. This is the table `streak_repair` of a track's rules."""

    per_month: int | None = None
    """How many repairs a user may buy in a month. There is no limit if it is left out."""
    price: int
    """What a repair costs in points, however many days it freezes."""
    within_days: int | None = None
    """For how many days after the first missed one a repair is offered. It is 2 if left out."""


class TestClock(Model):
    """A time for the test clock."""

    now: AwareDatetime
    """The time at which the clock stands from now on."""


class TestEvent(Model):
    """A test event shows whether an endpoint works. It is in no ledger."""

    at: AwareDatetime
    id: str
    type: Literal["webhook.test"] | str
    version: int


class TestResult(Model):
    """What one endpoint did with a test event."""

    endpoint: str
    """The endpoint's `name`, or else its URL without the query."""
    error: str | None = None
    """Why the delivery failed. It is null if the endpoint took the event."""


class TestResults(Model):
    """The results of a test event, one for each endpoint."""

    results: list[TestResult]
    """What each endpoint did with the event."""


class Title(Model):
    """What users see a thing called. A file may give one text, or only one of the two languages."""

    en: str
    """The title in English."""
    zh: str
    """The title in Chinese."""


class Token(Model):
    """A token for one user."""

    expires_at: AwareDatetime
    """When the token stops working."""
    token: str
    """Send this as `Authorization: Bearer TOKEN`."""
    url: str
    """A link that signs the user in, and opens their calendar."""


class TokenRequest(Model):
    """A request for a user's token."""

    expires_in: int | None = None
    """How long the token lasts, in seconds. It is one day if left out, and at most 400 days."""


class TrackPreferences(Model):
    """What a user has chosen for one track."""

    goal: int | None = None
    """The user's own goal. If it is null, the track's goal applies."""
    remind_at: str | None = None


class Undo(Model):
    """A request to undo a write. It names the write by one of `day`, `key` and `event`."""

    day: date | None = None
    event: str | None = None
    """The id of the event of any of those writes."""
    force: bool | None = None
    """If true, an undo takes what is there from a user who no longer holds all that was paid."""
    key: str | None = None
    """The `Idempotency-Key` of an activity, a purchase, an adjustment or a streak repair."""
    reason: str | None = None
    """Why this is done. An API key has to give it. It is copied to the event."""


class UndoImport(Model):
    """An import to take back."""

    after: str | None = None
    """The `next` of the previous page. Leave it out for the first page."""
    dry_run: bool | None = None
    """If true, the request reports what would happen, but stores nothing."""
    id: str
    """The import's id."""


class UndoImportReport(Model):
    """What one page of an undo did."""

    added: int
    """
    How many days the import had added, by the events on this page. If it is 0 on every page,
    no import with that id has added a day.
    """
    next: str | None
    """Pass this as `after` for the next page. It is null after the last."""
    removed: int
    """How many days were removed."""


class Upload(Model):
    """A ledger that was sent ahead in parts."""

    events: int
    """How many events its parts hold together."""
    id: str
    """The name that its parts gave as `upload`."""


class UsedInMonth(Model):
    """How often something was done in one month."""

    month: str
    """The month that was counted."""
    used: int
    """How many times it was done in that month."""


class UserBoard(Model):
    """
    A leaderboard as one user sees it. It has nobody's id. Outside a group, it has only users with a
    name.
    """

    entries: list[NamedEntry]
    """The users at the top, with the best value first."""
    from_: Annotated[date | None, Field(alias="from")] = None
    place: Ranking | None = None
    to: date | None = None


class UserCodes(Model):
    """One page of a user's codes."""

    codes: list[ItemCode]
    """Up to 1,000 codes, newest first."""
    next: str | None
    """Pass this as `after` for older codes. It is null if there are none."""


class VerifyReport(Model):
    """What one page of a comparison found."""

    books: list[str] | None = None
    """
    The ways in which the totals of points and the counts of items differ from what users hold, in
    English. Only the last page has any.
    """
    differences: list[Difference]
    """The differences that were found."""
    next: str | None = None
    """Pass this as `after` to go on. It is null on the last page."""
    users: int
    """How many users were compared."""


class WeekState(Model):
    """The week that holds today, on a weekly track."""

    count: int
    """How many of its days are checked."""
    from_: Annotated[date, Field(alias="from")]
    """The first day of the week."""
    goal: int
    """How many checked days the week needs."""
    to: date
    """The last day of the week."""


class Adjustment(Model):
    """Changes to a user's balances. A negative number takes away."""

    cards: int | None = None
    """The make-up cards to add or take."""
    freezes: int | None = None
    """The freezes to add or take, in the request's track."""
    items: dict[str, int] | None = None
    points: int | None = None
    """The points to add, or to take if it is negative."""
    reason: str
    """Why this is done. It is copied to the event."""
    source: str | None = None
    """Your own label for where the request came from. It is copied to the event."""


class Amounts(Model):
    """Balances, or a change to them."""

    cards: int
    """The number of make-up cards."""
    freezes: int
    """The number of freezes."""
    items: dict[str, int] | None = None
    """The number of each item."""
    points: int
    """The number of points."""


class BatchCheckIn(Model):
    """One user's check-in in a batch. Its other fields are those of a single check-in."""

    at: AwareDatetime | None = None
    """When it happened, if that was earlier. This needs a track with `late_minutes`."""
    day: date | None = None
    source: str | None = None
    """Your own label for where the check-in came from. It is copied to the event."""
    user: str
    """The user to check in."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class BatchCheckIns(Model):
    """Check-ins for several users."""

    check_ins: list[BatchCheckIn]
    """Up to 1,000 check-ins."""
    track: str | None = None
    """The id of the track. It is `default` if left out."""


class ChangedSubject(Model):
    """A track or the catalog, with what changed in it."""

    changes: list[KeyChange]
    """The keys whose values changed."""
    is_new: bool
    """Whether this is a track that did not exist."""
    subject: str
    """It is `catalog` or `tracks/ID`."""


class CheckIn(Model):
    """A request to check in."""

    at: AwareDatetime | None = None
    """
    When it happened, if that was earlier. This needs an API key, and a track with
    `late_minutes`.
    """
    day: date | None = None
    source: str | None = None
    """Your own label for where the request came from. It is copied to the event."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class CheckInOrder(Model):
    """Where a user came among those who checked in to a track on one day."""

    day: date
    """The day that was checked."""
    order: int
    """It is 1 for the first user."""


class DatedBoost(Model):
    """A boost for everyone, on the days from `from` to `to`, both included."""

    from_: Annotated[date, Field(alias="from")]
    """The first day of the boost."""
    percent: int
    """The multiplier, in percent. 200 doubles the points."""
    to: date
    """The last day of the boost."""


class DayState(Model):
    """One user's day."""

    day: date
    """The date."""
    offset: int
    """The day's bit in its month's bitmap. The first day of a month is bit 0."""
    status: Literal["checked", "made_up", "frozen", "excused", "missed", "open", "future"] | str
    """What became of the day. Today is `open` until it is checked."""
    streak_length: int
    """The length of the streak as of this day."""


class DeclaredDaysOff(Model):
    """A range of days that is excused for every user. It includes both ends."""

    declared_at: AwareDatetime
    """When the days off were declared."""
    from_: Annotated[date, Field(alias="from")]
    """The first day off."""
    id: int
    """The id with which you can delete these days off."""
    reason: str
    """Why the days are off. Users see this on their calendars."""
    to: date
    """The last day off."""
    track: str | None = None


class DrawOdds(Model):
    """A draw, with the chances that one user has in it now."""

    id: str
    """The draw's id."""
    prizes: list[RowOdds]
    """The rows, in the order of the catalog."""
    title: Title | None = None


class DrawRow(Model):
    """One thing that a draw can give."""

    gives: Prize
    """What the winner gets. It may be nothing, and it cannot have a `draw`."""
    weight: int
    """The row's chance is its share of the weights of the rows that are in stock."""


class FinanceCause(Model):
    """What one cause issued and spent on one day."""

    cause: str
    """The rule that paid, such as `daily`, or `draws`, or else the type of the event."""
    issued: Amounts
    """What users received."""
    source: str | None = None
    """The `source` of an adjustment, or the id of a draw."""
    spent: Amounts
    """What users spent, or had taken away."""
    track: str
    """The track that the amounts belong to. Events without a track count under `default`."""


class FinanceDay(Model):
    """What was issued and spent on one day."""

    causes: list[FinanceCause]
    """These split `issued` and `spent` by track, cause and source."""
    day: date
    """The date."""
    issued: Amounts
    """What users received."""
    spent: Amounts
    """What users spent, or had taken away."""


class Finances(Model):
    """What was issued and spent in a range of days."""

    complete: bool
    """
    It is false only if an upgrade kept an event that it could not read. The sums then lack that
    event.
    """
    days: list[FinanceDay]
    """There is one for every day of the range, in the default zone."""
    outstanding: Amounts
    """
    What all users hold now, whatever the range. It is all that was ever issued less all that was
    spent. Points that have expired are included until their event is written.
    """


class GroupRequest(Model):
    """A group of users, and a month."""

    month: str
    """The month to look at."""
    track: str | None = None
    """The id of the track. It is `default` if left out."""
    users: list[str]
    """The ids of up to 1,000 users."""


class GroupSummary(Model):
    """A group, without its members."""

    id: str
    """The group's id."""
    name: str | None
    """What members see the group called."""
    owner: str | None
    size: int
    """How many members it has."""
    visible: bool
    """Whether the members can see the group and each other."""


class ImportUser(Model):
    """One user's days and opening balances in an import."""

    days: list[date] | None = None
    """The days that the user checked."""
    excused: list[date] | None = None
    """
    The days that were skipped. They also keep a streak going. Those from today on become
    pauses.
    """
    frozen: list[date] | None = None
    """The days that were frozen. They keep a streak going, and cost no freeze."""
    opening: Opening | None = None
    user: str
    """The user's id."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class Item(Model):
    """
    Something of your own that users can hold, such as a coupon. daybit counts it, and your app
    gives it a meaning.
    """

    codes: bool | None = None
    """Whether each one that is given takes a code from the item's pool."""
    icon: str | None = None
    """An emoji or a short text, of up to 12 characters."""
    stock: int | None = None
    """The most that prizes and offers ever give, across all users."""
    title: Title | None = None
    warn_at: int | None = None
    """
    The item is low once no more than this many are left. If it is left out, that is a tenth of
    `stock`, or of the pool when it was last refilled.
    """


class LeftOut(Model):
    """A user who is stored, but cannot be exported."""

    detail: str
    """Why the user cannot be exported."""
    user: str
    """The user's id."""


class ListedTrack(Model):
    """One track, with its latest version."""

    id: str
    """The track's id."""
    keys: dict[str, Any]
    """The track's rule keys, as they were given."""
    running: bool
    """Whether today, in the default zone, is within the track's dates."""
    version: int
    """The number of its latest version."""


class ListedVersion(Model):
    """One version of a track, or of the catalog."""

    api_key: str | None = None
    """The name of the API key that made it, if that was a named key."""
    at: AwareDatetime
    """When the version was made."""
    by: Literal["file", "left_file", "api", "console", "restore"] | str
    """How the version was made."""
    changes: list[KeyChange]
    """How it differs from the version before."""
    keys: dict[str, Any]
    """All the keys of this version."""
    version: int
    """The version's number, counting from 1."""


class MakeUp(Model):
    """A request to check a past day."""

    day: date
    """The day to check."""
    dry_run: bool | None = None
    """If true, the request answers as a real one would, but stores nothing."""
    price: Price | None = None
    reason: str | None = None
    """Why this is done. It is copied to the event."""
    source: str | None = None
    """Your own label for where the request came from. It is copied to the event."""
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class MemberExport(Model):
    """One member of a group."""

    joined_at: AwareDatetime
    """When they joined."""
    user: str
    """The user's id."""


class Merge(Model):
    """A request to move another user into this one."""

    from_: Annotated[str, Field(alias="from")]
    """The user to move, who is then erased."""


class MonthPrize(Model):
    """A prize for checking a number of days in the current month."""

    days: int
    """
    How many checked days it needs. For a full month, that leaves out the rest days and days off
    that are not checked.
    """
    full: bool
    """Whether it is, or includes, the prize for a full month."""
    paid: bool
    """Whether it has been paid in full. A prize can be reached without that, as by an import."""
    prize: Prize
    """What it pays."""
    reached: bool
    """Whether the user has already reached it this month."""


class NewMembers(Model):
    """Users to add to a group."""

    users: list[str]
    """Their ids. They need not have checked in yet."""


class NoticeRules(Model):
    """
    Which reminders and notices of lost streaks a track sends. This is the table `notices` of its
    rules.
    """

    lost_after_minutes: int | None = None
    remind_at: str | None = None
    remind_for_days: int | None = None
    """Users with no streak are reminded for this many days after their last checked one."""
    streak_lost: bool | None = None
    """Whether to send a notice when a streak is lost."""


class Offer(Model):
    """Something to spend points on."""

    ends: date | None = None
    gives: Prize
    """What the buyer gets. It can include points only through a draw."""
    per_month: int | None = None
    """How often one user can buy it in a month of their own calendar."""
    per_user: int | None = None
    """How often one user can ever buy it."""
    price: int
    """The price in points."""
    starts: date | None = None
    title: Title | None = None
    track: str | None = None
    """The track that its freezes are for. Only those who can see that track can see the offer."""


class OwedDelivery(Model):
    """An event that a webhook endpoint has not taken yet."""

    at: AwareDatetime
    """The event's time."""
    attempts: int
    """How many attempts have failed."""
    endpoint: str
    """The endpoint's `name`, or else its URL without the query."""
    error: str
    """Why the last attempt failed. It is empty if none has."""
    event: str
    """The event's id."""
    set_aside: bool
    """Whether the event has used up its attempts."""
    user: str
    """The event's user."""


class PreferencesPatch(Model):
    """The preferences to change, in one track."""

    goal: int | None = None
    """
    The user's own goal. A user may choose one of the track's `goals`, and an API key may set
    any. Null goes back to the track's goal.
    """
    remind_at: str | None = None
    zone: str | None = None
    """An IANA time zone, such as `Asia/Shanghai`. It is used only if the user has no zone yet."""


class Rejected(Model):
    """A day that was not imported."""

    code: str
    """The error code that says why, such as `day_in_future`."""
    day: date
    """The day that was rejected."""
    user: str
    """The user's id."""


class RejectedOpening(Model):
    """An opening balance that was not imported."""

    code: str
    """The error code that says why, such as `store_unavailable`."""
    user: str
    """The user's id."""


class RestoreReport(Model):
    """What a restore did."""

    conflicts: list[str]
    """The users who were already here with other data. They are left as they are."""
    erased: int
    """How many users were left out, because they have been erased here since the export."""
    existing: int
    """How many users were already here, with the same days, settings and balances."""
    restored: int
    """How many users were restored."""


class RewardPart(Model):
    """What one rule paid, or what the draw of its prize gave."""

    cards: int | None = None
    """The make-up cards that it gave."""
    days: int | None = None
    """The number that the prize is listed under, such as a milestone's length."""
    draw: str | None = None
    """The id of the draw, if the part is what a draw gave."""
    freezes: int
    """The freezes that it gave."""
    items: dict[str, int] | None = None
    """The items that it gave."""
    points: int
    """The points that it paid."""
    row: int | None = None
    """The index of the row that was drawn, counting from 0. A dry run draws nothing, and has none."""
    rule: (
        Literal["daily", "milestones", "every", "earn_every", "monthly", "totals", "boosts", "shop"]
        | str
    )
    """The rule that paid."""


class Rules(Model):
    """The rules that are in force in one track."""

    announce_from: date | None = None
    audience: str | None = None
    """If it is set, the track exists only for the members of this group. Only an API key is told it."""
    boosts: list[DatedBoost]
    """The days on which everyone earns more points."""
    day_start: str
    """When a day starts for users who have not chosen. It is the same in every track."""
    days_per_week: int | None = None
    ends: date | None = None
    freezes: FreezeRules
    """How users earn freezes."""
    goal: int | None = None
    """If it is set, a day is checked when its activities add up to this amount."""
    goal_unit: Title | None = None
    goals: list[int]
    """The goals that a user may choose for themselves. The API key may set any."""
    late_minutes: int
    """How many minutes late the API key may report a check-in or an activity."""
    make_up: MakeUpRules
    """How users make up for missed days."""
    notices: NoticeRules
    """Which notices the track sends."""
    pause_days_per_year: int
    """How many days of a calendar year a user may pause."""
    rest_days: list[str]
    """The days of the week that need no check-in."""
    rewards: RewardRules
    """What check-ins earn."""
    self_check_in: bool
    """
    Whether users may check in and report activities themselves. If not, only the API key can. A
    track that leaves this out follows the track `default`.
    """
    self_undo: bool
    """Whether users may undo their own check-in, on the same day."""
    starts: date | None = None
    streak_repair: StreakRepairRules | None = None
    title: Title | None = None
    track: str
    """The track's id."""
    user_zones: bool
    """Whether users may have their own zone and day start. It is the same in every track."""
    week_start: str
    """The day on which a week begins, in a track that has `days_per_week`."""
    zone: str
    """The zone of users who have none. It is the same in every track."""
    zone_changes_per_month: int
    """How often a user may change their zone in a month. It is the same in every track."""


class RunningTrack(Model):
    """A track's title, and its first and last day if it has them."""

    ends: date | None = None
    id: str
    """The track's id."""
    starts: date | None = None
    title: Title | None = None


class SharedStreakRequest(Model):
    """The users who share a streak."""

    since: date | None = None
    track: str | None = None
    """The id of a track whose streaks count days. It is `default` if left out."""
    users: list[str]
    """The ids of 2 to 50 users."""


class SharedStreakState(Model):
    """A streak that several users keep together."""

    current: int
    """The length of the streak, in days."""
    waiting_for: list[str]
    """
    The users for whom today is not yet checked, frozen or excused. If their zones give them
    different dates, today is the earliest of those.
    """


class StatesRequest(Model):
    """The users to read."""

    month: str | None = None
    track: str | None = None
    """The id of the track. It is `default` if left out."""
    users: list[str]
    """The ids of up to 1,000 users."""


class Streak(Model):
    """
    A user's streaks in one track. A streak is an unbroken stretch of checked, frozen and excused
    days, and only its checked days add to its length.
    """

    current: int
    """
    The length of the streak that includes today, or yesterday while today is still open. It is
    0 if there is none.
    """
    longest: int
    """The length of the user's longest streak."""
    total: int
    """How many days are checked in all. This counts days even on a weekly track."""
    unit: Literal["day", "week"] | str
    """Whether `current` and `longest` count days or weeks."""


class TokensEnded(Model):
    """When a user's tokens were last ended, by an erasure or by `DELETE /tokens`."""

    at: AwareDatetime
    """Tokens that were issued up to this time are refused."""
    undated: Literal["accepted", "refused_until_key_writes", "refused"] | str
    """What becomes of the tokens that do not say when they were issued."""


class TotalExport(Model):
    """How much of one good was issued and spent on one day, for one cause."""

    cause: str
    """A reward's rule, `draws`, or else the type of the events."""
    day: date
    """The day, in the default zone."""
    good: str
    """It is `points`, `freezes`, `cards`, or `items.` and an id."""
    issued: int
    """How much was issued."""
    source: str
    """The source of an adjustment, or the id of a draw. It is empty for any other cause."""
    spent: int
    """How much was spent."""
    track: str
    """The track."""


class TrackList(Model):
    """Every track."""

    tracks: list[ListedTrack]
    """The tracks, including those that have ended."""


class UndoneDayExport(Model):
    """What an undo has taken back from one day."""

    codes: list[ItemCode] | None = None
    """The codes of the prizes' items."""
    day: date
    """The day that was undone."""
    earned_in: str | None = None
    prizes: list[RewardPart]
    """The prizes that have not been earned again."""
    was_checked: bool
    """Whether it was checked, and has not been checked again."""


class Upcoming(Model):
    """
    The prizes that lie ahead of a user, so that you can draw them. The amounts do not include
    boosts.
    """

    boost_percent: int
    """
    The track's boost and the user's own multiplied together, in percent and rounded down. It is
    100 if no boost applies today.
    """
    daily_by: Literal["streak", "month", "total"] | str
    """Which count of days picks the daily prize."""
    month_count: int
    """How many days of the current month are checked."""
    monthly: list[MonthPrize]
    """
    The prizes for checking a number of days in the current month. The one that needs the fewest
    days comes first.
    """
    strip: list[Rung]
    """
    Up to seven steps of the ladder of daily prizes, including today's. daybit's calendar draws
    them as a row of tiles.
    """
    today: int
    """The `count` of today's entry in `strip`, whether or not today is checked yet."""


class VersionList(Model):
    """The history of a track, or of the catalog."""

    versions: list[ListedVersion]
    """The oldest comes first."""


class WeekRule(Model):
    """How a weekly track counts weeks."""

    goal: int
    """How many checked days a week needs."""
    start: str
    """The day on which a week begins."""


class WeekSummary(Model):
    """What a summary of earlier months keeps for a track whose streaks count weeks."""

    begun: DayCount
    """The days so far of the week that is unfinished where the summary ends."""
    rule: WeekRule
    """How the weeks were counted."""


class AppliedRules(Model):
    """What applying some rules changed."""

    changed: list[ChangedSubject]
    """The tracks that are new or have changed, and the catalog if it has."""
    left_alone: list[str]
    """The tracks, items and offers that the request left out. They stay as they are."""


class CutOffExport(Model):
    """When a user's tokens were ended, and when the user was erased."""

    digest: str
    """A digest of the user's id."""
    erased_at: AwareDatetime | None = None
    """When they were last erased. It is null if they never were."""
    tokens_ended: TokensEnded
    """Which of their tokens are refused."""


class DaysOffList(Model):
    """All the days off."""

    days_off: list[DeclaredDaysOff]
    """They come in the order in which they were declared."""


class Draw(Model):
    """A lucky draw, which picks one of its rows at random."""

    prizes: list[DrawRow]
    """The rows. At least one must give no item that has `stock` or `codes`."""
    title: Title | None = None


class Event(Model):
    """One thing that happened to a user. The amounts are net changes, so a user's events add up to their stored balances. Erasures, expiries, notices and the events that release 0.1 wrote have no `parts`, `cost`, `current` or `month_count`."""

    amount: int | None = None
    """The amount that an activity added to the progress of `day`, or that its undo took away."""
    api_key: str | None = None
    """The name of the API key that made the request, if it was a named key."""
    at: AwareDatetime
    """When the event was written."""
    at_risk: bool | None = None
    """In `reminder.due`, this is true if the user has a streak that no freeze would save."""
    boost: Boost | None = None
    cards: int
    """The net change to the user's make-up cards."""
    codes: list[ItemCode] | None = None
    """The codes that came with the items, or that an undo took back. They are secrets."""
    cost: int | None = None
    """
    The points that were charged for a make-up, a purchase or a streak repair. It is 0 in
    other events.
    """
    current: int | None = None
    """The user's current streak, once the whole request had been applied."""
    day: date | None = None
    days: list[date] | None = None
    """
    The days that an import added or its undo removed, those of a streak repair, or those of a
    freeze that covered several.
    """
    earned_on: date | None = None
    expires_at: AwareDatetime | None = None
    """In `reminder.due` and `user.nudged`, this is when `day` ends for the user."""
    freezes: int
    """The net change to the user's freezes in `track`."""
    from_: Annotated[str | None, Field(alias="from")] = None
    """
    In `user.merged`, this is the id of the user who was moved into this one. In
    `user.nudged`, it is the id of the user who sent the nudge.
    """
    group: str | None = None
    """The id of the group in which the user was nudged."""
    happened_at: AwareDatetime | None = None
    """When the check-in or activity took place, if the request gave that as `at`."""
    id: str
    """The event's id, which is opaque. Use it to skip an event that you have already handled."""
    import_: Annotated[str | None, Field(alias="import")] = None
    """The id of the import that the event belongs to, or that it takes back."""
    item: str | None = None
    """In `item.low`, this is the id of the item."""
    items: dict[str, int] | None = None
    """The net change to each of the user's items."""
    key: str | None = None
    """The `Idempotency-Key` of the adjustment, purchase, activity or streak repair."""
    left: int | None = None
    """In `item.low`, this is how many are left."""
    milestones: list[int] | None = None
    """The streak lengths whose milestone the event reached."""
    month_count: int | None = None
    """How many days were then checked in the month of `day`, or else in today's month."""
    offer: str | None = None
    """The id of the offer that was bought."""
    order: int | None = None
    """
    In `day.checked`, this is 128 for the 128th user to check in to `track` on `day`. A late
    check-in has none.
    """
    parts: list[RewardPart] | None = None
    """What each reward rule paid. A purchase and an adjustment list only what a draw gave."""
    pause: DayRange | None = None
    points: int
    """The net change to the user's points."""
    points_by_month: dict[str, int] | None = None
    """
    Where points expire, this splits `points` by the month that they belong to. It is left out
    if they all belong to the month of `at`.
    """
    preferences: TrackPreferences | None = None
    reason: str | None = None
    """Why the change was made. In `day.excused`, it is the reason for the day off."""
    sold_out: list[str] | None = None
    """
    The ids of the items that a prize could not give, because they had run out or the user is a
    guest.
    """
    source: str | None = None
    """The `source` that the request gave. A click on daybit's calendar gives `calendar`."""
    status: (
        Literal["checked", "made_up", "frozen", "excused", "missed", "open", "future"] | str | None
    ) = None
    streak_length: int | None = None
    """The length of the streak as of `day`. In `streak.lost`, it is the length that was lost."""
    thawed: list[date] | None = None
    """The frozen days that turned out to need no freeze. Their one freeze was given back."""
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
            "import.undone",
            "item.low",
            "points.expired",
            "balance.opened",
            "streak.repaired",
            "write.undone",
            "user.merged",
            "user.nudged",
        ]
        | str
    )
    """What happened. The type decides which of the optional fields the event has."""
    undoes: str | None = None
    """In `write.undone`, this is the id of the event that was undone."""
    undoes_type: (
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
            "import.undone",
            "item.low",
            "points.expired",
            "balance.opened",
            "streak.repaired",
            "write.undone",
            "user.merged",
            "user.nudged",
        ]
        | str
        | None
    ) = None
    user: str
    """The user whom the event is about."""
    version: int
    """The version of this format, which is 1."""


class EventPage(Model):
    """One page of the feed, or of a user's ledger."""

    events: list[Event]
    """The events, oldest first."""
    next: str
    """Pass this as `after` to read the next page. It is given even if this page is empty."""


class FailedDelivery(Model):
    """An event that a webhook endpoint has not taken."""

    attempts: int
    """How many attempts have failed."""
    endpoint: str
    """The endpoint's `name`, or else its URL without the query."""
    error: str
    """Why the last attempt failed."""
    event: Event
    """The event that was sent."""
    next_try: AwareDatetime | None = None
    """
    The earliest time of the next attempt. It is absent once the delivery is set aside, and
    while the endpoint is gone or removed.
    """


class FellowMember(Model):
    """One member of a group, as the members see them."""

    can_nudge: bool
    """Whether the user can nudge them now."""
    checked_today: bool
    """Whether they have checked in on their own today."""
    is_owner: bool
    """Whether they run the group."""
    member: str
    """Stands for them in this group, and says nothing about who they are."""
    mine: bool
    """Whether this is the user who sees the group."""
    name: str | None
    """Their display name. It is null if they have none, or if an operator has hidden them."""
    nudged: bool
    """Whether the user has nudged them today."""
    nudged_me: bool
    """Whether they have nudged the user today."""
    streak: Streak
    """Their streak."""


class Forgotten(Model):
    """A summary of what the retention limit has deleted: the days before `until`, and old events."""

    amounts: Amounts
    """The sum of the changes to balances in the events that were deleted."""
    last_checked: date | None = None
    longest: int
    """The length of the longest streak before `until`."""
    open_run: int
    """
    The length of the streak that was still alive when `until` began, or 0 if there was none. On
    a weekly track, it counts only weeks that had ended by then.
    """
    total: int
    """How many days were checked before `until`."""
    until: str
    """The first month that the summary does not include."""
    week: WeekSummary | None = None


class GroupExport(Model):
    """A group, with up to 500 of its members. A larger group comes again, with its next members."""

    id: str
    """The group's id."""
    invite: str | None = None
    """The secret in the link by which users join, if the group has one."""
    members: list[MemberExport]
    """The members, in the order of their ids."""
    name: str | None = None
    """What members see the group called."""
    owner: str | None = None
    visible: bool
    """Whether the members can see the group and each other."""


class GroupMember(Model):
    """How one member of a group is doing."""

    checked_today: bool
    """Whether the user has checked in on their own today."""
    name: str | None
    """The user's display name."""
    streak: Streak
    """The user's streak."""
    user: str
    """The user's id."""


class GroupPage(Model):
    """One page of the groups."""

    groups: list[GroupSummary]
    """The groups, in the order of their ids."""
    next: str | None
    """Pass this as `after`. It is null on the last page."""


class Import(Model):
    """Days and balances to bring in from another system."""

    dry_run: bool | None = None
    """If true, the request reports what would happen, but stores nothing."""
    id: str | None = None
    track: str | None = None
    """The id of the track. It is `default` if left out."""
    users: list[ImportUser]
    """The users, each with their days."""


class InstallationRows(Model):
    """Some of what an installation stores besides its users and its rules. Empty lists are left out."""

    codes: list[CodeExport] | None = None
    """The codes of all items. Restore these after the users."""
    cut_offs: list[CutOffExport] | None = None
    """When users were erased, or their tokens were ended. Restore these before the users."""
    deliveries: list[OwedDelivery] | None = None
    """The events that webhooks are still owed. Restore these last."""
    erasures: list[Event] | None = None
    """The `user.erased` events. Restore these before the users."""
    groups: list[GroupExport] | None = None
    """The groups, with their members. Restore these after the users."""
    notices: list[Event] | None = None
    """
    The reminders, the nudges, and the notices of lost streaks and low items. Restore these after
    the users.
    """
    totals: list[TotalExport] | None = None
    """The sums behind the points figures. Restore these after the users."""


class OpeningsReport(Model):
    """What became of an import's opening balances. One that is all zeros is passed over."""

    added: int
    """How many users were given theirs."""
    existing: int
    """How many users had been given one before, and were left as they are."""
    expired_points: int
    """How many of their points were so old that they expired at once."""
    rejected: list[RejectedOpening]
    """The users who could not be given theirs."""


class OwnGroup(Model):
    """A group as one of its members sees it. It has no user's id."""

    id: str
    """The group's id."""
    members: list[FellowMember]
    """The members, with the longest current streak first. It is empty if there are more than 200."""
    name: str | None
    """What the group is called."""
    shared_streak: GroupStreak | None
    size: int
    """How many members it has."""


class OwnGroups(Model):
    """One page of the groups that a user is in, and can see."""

    groups: list[OwnGroup]
    """The groups, in the order of their ids."""
    next: str | None
    """Pass this as `after`. It is null on the last page."""


class RestoreEvents(Model):
    """One part of a ledger that is too long for one request."""

    dry_run: bool | None = None
    """If true, the request checks the events, but stores nothing."""
    events: list[Event]
    """The events of this part, oldest first."""
    first: int
    """How many events come before this part."""
    upload: str
    """A name that you make up. It is the same for each part."""
    user: str
    """The user whose ledger this is."""


class Reward(Model):
    """All the prizes that one check-in or make-up earned, added up, or all that a purchase gave."""

    cards: int
    """The make-up cards that were earned."""
    codes: list[ItemCode] | None = None
    """The codes that came with the items."""
    freezes: int
    """The freezes that were earned."""
    items: dict[str, int]
    """The items that were earned."""
    milestones: list[int]
    """The streak lengths whose milestones were reached, such as 7."""
    parts: list[RewardPart]
    """What each rule paid. The parts add up to the reward."""
    points: int
    """All points earned, before any cost."""
    sold_out: list[str] | None = None
    """
    The ids of the items that a prize could not give, because they had run out or the user is a
    guest.
    """


class State(Model):
    """One user's streak, balances and settings, in one track."""

    basis: str | None = None
    """This is private to daybit's own calendar. It is given only under `/v1/me`."""
    boost: Boost | None = None
    cards: int
    """The user's make-up cards, which all tracks share."""
    checked_today: bool
    """Whether today is checked."""
    day_start: str
    """The time at which the user's day starts."""
    expiring: ExpiringPoints | None = None
    freezes: int
    """The user's freezes in this track. A freeze keeps the streak going over a missed day."""
    hidden_from_boards: bool
    """Whether your app or your staff have hidden the user from the leaderboards."""
    items: dict[str, int]
    """How many the user holds of each item. Items at 0 are left out."""
    last_checked: date | None = None
    make_ups_left: int
    """What is left of this month's allowance of make-ups, plus the user's cards."""
    month: MonthState
    """The month that was asked for, or that of the day that was written, or else today's."""
    name: str | None = None
    """The name that leaderboards show."""
    now: AwareDatetime
    """The time on the server's clock."""
    order_today: int | None = None
    """It is 128 if the user was the 128th to check in today. It is left out unless they have."""
    pause_days_left: int
    """How many days the user may still pause in this calendar year."""
    pauses: list[DayRange]
    """The pauses that are not over yet, earliest first."""
    points: int
    """The user's points, which all tracks share."""
    preferences: TrackPreferences
    """The goal and the reminder time that the user chose for this track."""
    progress: GoalProgress | None = None
    remind_at: str | None = None
    streak: Streak
    """
    The lengths of the current and the longest streak, and the total of checked days. A streak
    stays current while today is still open.
    """
    streak_repair: RepairOffer | None = None
    today: date
    """The user's date, by their zone and day start."""
    today_ends_at: AwareDatetime
    """When the user's today ends."""
    today_starts_at: AwareDatetime
    """
    When the user's today begins on their clock. It lies ahead for a user who has just moved
    west, because their today does not go back.
    """
    track: str
    """The track that the streak, the days and the freezes belong to."""
    upcoming: Upcoming
    """The daily and monthly prizes that lie ahead."""
    user: str
    """The user's id."""
    week: WeekState | None = None
    zone: str
    """The time zone that decides the user's today."""
    zone_set: bool
    """Whether the user has a stored zone of their own."""


class StateAnswer(Model):
    """A user's state. If that user's record is damaged, it has only `user`, `code` and `detail`."""

    basis: str | None = None
    """This is private to daybit's own calendar. It is given only under `/v1/me`."""
    boost: Boost | None = None
    cards: int | None = None
    """The user's make-up cards, which all tracks share."""
    checked_today: bool | None = None
    """Whether today is checked."""
    code: str | None = None
    """The error code, if the user's state cannot be read."""
    day_start: str | None = None
    """The time at which the user's day starts."""
    detail: str | None = None
    """Why the user's state cannot be read, in English."""
    expiring: ExpiringPoints | None = None
    freezes: int | None = None
    """The user's freezes in this track. A freeze keeps the streak going over a missed day."""
    hidden_from_boards: bool | None = None
    """Whether your app or your staff have hidden the user from the leaderboards."""
    items: dict[str, int] | None = None
    """How many the user holds of each item. Items at 0 are left out."""
    last_checked: date | None = None
    make_ups_left: int | None = None
    """What is left of this month's allowance of make-ups, plus the user's cards."""
    month: MonthState | None = None
    """The month that was asked for, or that of the day that was written, or else today's."""
    name: str | None = None
    """The name that leaderboards show."""
    now: AwareDatetime | None = None
    """The time on the server's clock."""
    order_today: int | None = None
    """It is 128 if the user was the 128th to check in today. It is left out unless they have."""
    pause_days_left: int | None = None
    """How many days the user may still pause in this calendar year."""
    pauses: list[DayRange] | None = None
    """The pauses that are not over yet, earliest first."""
    points: int | None = None
    """The user's points, which all tracks share."""
    preferences: TrackPreferences | None = None
    """The goal and the reminder time that the user chose for this track."""
    progress: GoalProgress | None = None
    remind_at: str | None = None
    streak: Streak | None = None
    """
    The lengths of the current and the longest streak, and the total of checked days. A streak
    stays current while today is still open.
    """
    streak_repair: RepairOffer | None = None
    today: date | None = None
    """The user's date, by their zone and day start."""
    today_ends_at: AwareDatetime | None = None
    """When the user's today ends."""
    today_starts_at: AwareDatetime | None = None
    """
    When the user's today begins on their clock. It lies ahead for a user who has just moved
    west, because their today does not go back.
    """
    track: str | None = None
    """The track that the streak, the days and the freezes belong to."""
    upcoming: Upcoming | None = None
    """The daily and monthly prizes that lie ahead."""
    user: str
    """The user's id."""
    week: WeekState | None = None
    zone: str | None = None
    """The time zone that decides the user's today."""
    zone_set: bool | None = None
    """Whether the user has a stored zone of their own."""


class States(Model):
    """The states of several users."""

    states: list[StateAnswer]
    """There is one for each user, in the order of the request."""


class Summary(Model):
    """
    A summary of a user's days before the month `until`. Streaks carry on from it, so they do not
    need those days.
    """

    last_checked: date | None = None
    longest: int
    """The length of the longest streak before `until`."""
    open_run: int
    """
    The length of the streak that was still alive when `until` began, or 0 if there was none. On
    a weekly track, it counts only weeks that had ended by then.
    """
    total: int
    """How many days were checked before `until`."""
    until: str
    """The first month that the summary does not include."""
    week: WeekSummary | None = None


class TrackExport(Model):
    """What belongs to a user in one track other than the default one."""

    activity: list[DayAmount] | None = None
    """The amount and the goal of each day that has had an activity."""
    best_streak: int
    """Milestones up to this length are used up, and will not be paid again."""
    days_off_seen: int | None = None
    forgotten: Summary
    """A summary of what the retention limit has deleted."""
    freezes: int
    """The user's freezes in this track."""
    last_today: date
    """The user's today at their last write."""
    make_ups: UsedInMonth
    """How much of a month's allowance of make-ups is used."""
    months: list[MonthExport]
    """The user's days, month by month."""
    order: CheckInOrder | None = None
    pauses: list[StoredPause] | None = None
    """The user's pauses."""
    peaks: Peaks | None = None
    preferences: TrackPreferences | None = None
    skipped: list[SkippedPrizes] | None = None
    """The recent prizes that were reached without being paid."""
    streak_repairs: UsedInMonth | None = None
    undone: list[UndoneDayExport] | None = None
    """What undos have taken back, and the user can earn again."""


class TrackStates(Model):
    """A user's state in every track that is running for them."""

    states: list[State]
    """The user's state in each of those tracks."""
    tracks: list[RunningTrack]
    """There is one for each state, in the same order."""


class UserExport(Model):
    """
    All that is stored about one user. It is one line of an export. The fields about days are those
    of the default track.
    """

    activity: list[DayAmount] | None = None
    """The amount and the goal of each day that has had an activity."""
    balances: Amounts
    """The user's points, cards and items, and their freezes in the default track."""
    best_streak: int
    """Milestones up to this length are used up, and will not be paid again."""
    boost: Boost | None = None
    clock_changes_before: int | None = None
    """
    How often the default zone or day start had changed when the user first wrote. It is left out
    if it is 0.
    """
    codes: list[ItemCode] | None = None
    """The codes that the user has been given, oldest first."""
    day_start: str | None = None
    days_off_seen: int | None = None
    events: list[Event]
    """The user's ledger, oldest first."""
    forgotten: Forgotten
    """A summary of what the retention limit has deleted."""
    groups: list[Membership] | None = None
    """
    The groups that the user is in. Only the export of a single user has them, because a whole
    export lists the groups by themselves. The user's own leaves out those that are hidden.
    """
    has_opening: bool | None = None
    """Whether an import has brought the user's opening balances. It is left out unless it is true."""
    hidden_from_boards: bool | None = None
    """Whether the user is kept off the leaderboards. It is left out unless it is true."""
    last_today: date
    """The user's today at their last write."""
    make_ups: UsedInMonth
    """How much of a month's allowance of make-ups is used."""
    months: list[MonthExport]
    """The user's days, month by month."""
    name: str | None = None
    """The name that leaderboards show."""
    order: CheckInOrder | None = None
    pauses: list[StoredPause] | None = None
    """The user's pauses."""
    peaks: Peaks | None = None
    points_by_month: dict[str, int] | None = None
    """The points by the month in which they were earned. It is left out unless points expire."""
    preferences: TrackPreferences | None = None
    purchases: dict[str, UsedInMonth] | None = None
    """How often each offer was bought in a month."""
    purchases_ever: dict[str, int] | None = None
    """How often each offer was bought in all."""
    remind_at: str | None = None
    skipped: list[SkippedPrizes] | None = None
    """The recent prizes that were reached without being paid."""
    streak_repairs: UsedInMonth | None = None
    tokens_ended: TokensEnded | None = None
    tracks: dict[str, TrackExport] | None = None
    """The user's other tracks, by id."""
    undone: list[UndoneDayExport] | None = None
    """What undos have taken back, and the user can earn again."""
    user: str
    """The user's id."""
    version: int
    """The version of this format, which is 1."""
    zone: str | None = None
    """The user's own time zone, if they have one."""
    zone_changes: UsedInMonth
    """How many of a month's changes of zone and day start are used."""


class UserPage(Model):
    """One page of the list of users."""

    next: str | None = None
    """Pass this as `after`, even if the page is short. It is null on the last page."""
    users: list[State]
    """The state of each user on this page."""


class BatchAnswer(Model):
    code: str | None = None
    """The error code, if the item failed."""
    cost: int | None = None
    """The points that were charged."""
    day: date | None = None
    """The day that the request counted for."""
    detail: str | None = None
    """Why the item failed, in English."""
    new: bool | None = None
    """
    Whether this request checked the day. It is false for a repeat, and for an activity that
    does not reach the goal.
    """
    offset: int | None = None
    """The day's bit in its month's bitmap. The first day of a month is bit 0."""
    order: int | None = None
    """
    It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
    number. A make-up and a late check-in have none.
    """
    reward: Reward | None = None
    """All that was earned, before `cost` is taken off."""
    state: State | None = None
    """The user's state afterwards, with the month of `day`."""
    title: str | None = None
    """The phrase of the HTTP status, if the item failed."""


class BatchResult(Model):
    """
    The result of one item. A success has the fields of an outcome. A failure has `title`, `code`
    and `detail` instead.
    """

    code: str | None = None
    """The error code, if the item failed."""
    cost: int | None = None
    """The points that were charged."""
    day: date | None = None
    """The day that the request counted for."""
    detail: str | None = None
    """Why the item failed, in English."""
    new: bool | None = None
    """
    Whether this request checked the day. It is false for a repeat, and for an activity that
    does not reach the goal.
    """
    offset: int | None = None
    """The day's bit in its month's bitmap. The first day of a month is bit 0."""
    order: int | None = None
    """
    It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
    number. A make-up and a late check-in have none.
    """
    reward: Reward | None = None
    """All that was earned, before `cost` is taken off."""
    state: State | None = None
    """The user's state afterwards, with the month of `day`."""
    status: int
    """The HTTP status that a single check-in would have answered."""
    title: str | None = None
    """The phrase of the HTTP status, if the item failed."""
    user: str | None = None
    """The item's user. It is null if the item named none."""


class BatchResults(Model):
    """The results of a batch of check-ins."""

    results: list[BatchResult]
    """There is one for each item, in the order of the request."""


class Catalog(Model):
    """The items that users can hold, and what they can buy or draw."""

    draws: dict[str, Draw] | None = None
    """The lucky draws that prizes and offers can give, by id."""
    items: dict[str, Item] | None = None
    """The items that users can hold, by id."""
    points_expire: PointsExpire | None = None
    shop: dict[str, Offer] | None = None
    """The offers that users can buy, by id."""


class ExportPage(Model):
    """One page of an export."""

    left_out: list[LeftOut]
    """The users who cannot be exported. A backup is not whole unless this is empty."""
    next: str | None = None
    """Pass this as `after`, even if the page is empty. It is null on the last page."""
    users: list[UserExport]
    """The users on this page."""


class FailedDeliveries(Model):
    """One page of failed deliveries."""

    deliveries: list[FailedDelivery]
    """The deliveries on this page."""
    next: str
    """Pass this as `after`. It is given even if the page is empty."""


class Group(Model):
    """A group, and how one page of its members are doing in a track."""

    id: str
    """The group's id."""
    members: list[GroupMember]
    """The members on this page, in the order of their ids."""
    name: str | None
    """What members see the group called."""
    next: str | None
    """Pass this as `after`. It is null on the last page."""
    owner: str | None
    shared_streak: SharedStreakState | None
    size: int
    """How many members it has."""
    visible: bool
    """Whether the members can see the group and each other."""


class ImportReport(Model):
    """What an import did."""

    added: int
    """How many days were added."""
    existing: int
    """How many days were already there."""
    id: str
    """The id by which the import can be taken back."""
    openings: OpeningsReport | None = None
    rejected: list[Rejected]
    """The days that were not imported, each with the reason."""
    users_without_zone: int
    """How many of the users have no zone. They follow the default zone until they get their own."""


class InstallationPage(Model):
    """One page of one part of an installation."""

    installation: InstallationRows
    """The rows on this page."""
    next: str | None = None
    """Pass this as `after`. It is null once there are no more rows."""


class Outcome(Model):
    """What a check-in, a make-up or an activity did."""

    cost: int
    """The points that were charged."""
    day: date
    """The day that the request counted for."""
    new: bool
    """
    Whether this request checked the day. It is false for a repeat, and for an activity that
    does not reach the goal.
    """
    offset: int
    """The day's bit in its month's bitmap. The first day of a month is bit 0."""
    order: int | None = None
    """
    It is 128 if the user was the 128th to check in to the track on `day`. A repeat gives the same
    number. A make-up and a late check-in have none.
    """
    reward: Reward
    """All that was earned, before `cost` is taken off."""
    state: State
    """The user's state afterwards, with the month of `day`."""


class PurchaseOutcome(Model):
    """The user's state after a purchase, with what the purchase gave."""

    basis: str | None = None
    """This is private to daybit's own calendar. It is given only under `/v1/me`."""
    boost: Boost | None = None
    cards: int
    """The user's make-up cards, which all tracks share."""
    checked_today: bool
    """Whether today is checked."""
    day_start: str
    """The time at which the user's day starts."""
    expiring: ExpiringPoints | None = None
    freezes: int
    """The user's freezes in this track. A freeze keeps the streak going over a missed day."""
    hidden_from_boards: bool
    """Whether your app or your staff have hidden the user from the leaderboards."""
    items: dict[str, int]
    """How many the user holds of each item. Items at 0 are left out."""
    last_checked: date | None = None
    make_ups_left: int
    """What is left of this month's allowance of make-ups, plus the user's cards."""
    month: MonthState
    """The month that was asked for, or that of the day that was written, or else today's."""
    name: str | None = None
    """The name that leaderboards show."""
    now: AwareDatetime
    """The time on the server's clock."""
    order_today: int | None = None
    """It is 128 if the user was the 128th to check in today. It is left out unless they have."""
    pause_days_left: int
    """How many days the user may still pause in this calendar year."""
    pauses: list[DayRange]
    """The pauses that are not over yet, earliest first."""
    points: int
    """The user's points, which all tracks share."""
    preferences: TrackPreferences
    """The goal and the reminder time that the user chose for this track."""
    progress: GoalProgress | None = None
    remind_at: str | None = None
    reward: Reward
    """What the offer and its draw gave. A repeat gives the same again."""
    streak: Streak
    """
    The lengths of the current and the longest streak, and the total of checked days. A streak
    stays current while today is still open.
    """
    streak_repair: RepairOffer | None = None
    today: date
    """The user's date, by their zone and day start."""
    today_ends_at: AwareDatetime
    """When the user's today ends."""
    today_starts_at: AwareDatetime
    """
    When the user's today begins on their clock. It lies ahead for a user who has just moved
    west, because their today does not go back.
    """
    track: str
    """The track that the streak, the days and the freezes belong to."""
    upcoming: Upcoming
    """The daily and monthly prizes that lie ahead."""
    user: str
    """The user's id."""
    week: WeekState | None = None
    zone: str
    """The time zone that decides the user's today."""
    zone_set: bool
    """Whether the user has a stored zone of their own."""


class Restore(Model):
    """Exported users to put back."""

    dry_run: bool | None = None
    """If true, the request reports what would happen, but stores nothing."""
    include_erased: bool | None = None
    """If true, users who have been erased here since the export are restored too."""
    upload: Upload | None = None
    users: list[UserExport]
    """The users, as an export gave them."""
