//! Optimistic updates. A click shows at once, and the server's answer later confirms it or rolls it
//! back. Answers may arrive in any order.

use daybit_shared::{ClientSnapshot, Day, Refusal};

use super::click::Click;
use super::click_result::ClickResult;
use super::failures::{Failure, Outage, is_outcome_unknown};
use super::state::Model;

impl Model {
    /// Adds the click to the pending ones. Returns whether it has to be sent.
    pub(crate) fn click(&mut self, click: Click) -> bool {
        let day = click.day(self.confirmed.today);
        self.drop_failure_on(day);
        if self.status(&self.engine(), day).is_checked() {
            return false;
        }
        if let Err(refusal) = click.apply(&mut self.engine()) {
            self.roll_back(click, refusal.code());
            return false;
        }
        self.pending.push(click);
        self.last_result = None;
        true
    }

    /// Takes the snapshot as the confirmed state, unless a newer one is known. Returns whether it
    /// did.
    ///
    /// If no other answer arrived while its request was under way, it is the newest. That holds
    /// even if its revision is lower, as after an erasure. Otherwise the revisions decide, so a
    /// late answer never undoes a confirmed day.
    pub(crate) fn accept(&mut self, snapshot: ClientSnapshot, count_when_sent: u32) -> bool {
        if let Some((month, marks)) = snapshot.archived {
            self.archived.retain(|(fetched, _)| *fetched != month);
            self.archived.push((month, marks));
            self.archived_amounts
                .retain(|entry| entry.day.month() != month);
            self.archived_amounts.extend(&snapshot.archived_amounts);
        }
        let order = |snapshot: &ClientSnapshot| (snapshot.revision, snapshot.today);
        let was_overtaken = count_when_sent != self.answer_count;
        if was_overtaken && order(&snapshot) < order(&self.confirmed) {
            return false;
        }
        self.follow_today(snapshot.today);
        self.answer_count += 1;
        self.seconds_left = snapshot.seconds_left;
        self.awaits_user = false;
        self.outage = None;
        let was_done = self.is_confirmed(self.confirmed.today);
        let earlier = std::mem::replace(&mut self.confirmed, snapshot);
        self.review_failures(&earlier);
        self.review_pause_failure();
        if !was_done && self.is_confirmed(self.confirmed.today) {
            self.failures
                .retain(|failure| failure.code != Refusal::DAY_CHANGED);
        }
        true
    }

    /// If today's month is shown and a new month begins, shows the new one.
    fn follow_today(&mut self, new_today: Day) {
        let old_month = self.confirmed.today.month();
        let was_on_today = self.confirmed.zone_known && self.setup.month == Some(old_month);
        if was_on_today && new_today.month() != old_month {
            self.setup.month = None;
        }
    }

    fn is_confirmed(&self, day: Day) -> bool {
        self.status(&self.confirmed.engine(), day).is_checked()
    }

    /// Whether the click's day was checked and has been undone. If that has happened since the
    /// click, to send it again would check the day behind the user's back.
    pub(crate) fn is_undone(&self, click: Click) -> bool {
        let day = click.day(self.confirmed.today);
        self.confirmed.user.account.undone_check_in(day).is_some()
    }

    /// Drops the failures that the snapshot shows to be over. The click may have been stored
    /// although its answer was lost, or the user may now be able to pay for a make-up. `earlier` is
    /// the snapshot before this one.
    fn review_failures(&mut self, earlier: &ClientSnapshot) {
        let can_pay = self.confirmed.engine().make_up_payment().is_ok();
        for mut failure in std::mem::take(&mut self.failures) {
            let day = failure.click.day(self.confirmed.today);
            let was_undone = earlier.user.account.undone_check_in(day).is_some();
            let is_undone_since = !was_undone && self.is_undone(failure.click);
            let is_saved = self.is_confirmed(day) || is_undone_since;
            let could_not_pay = matches!(
                failure.code.as_str(),
                Refusal::NOT_ENOUGH_POINTS | Refusal::NO_MAKE_UPS_LEFT
            );
            if is_saved || (could_not_pay && can_pay) {
                continue;
            }
            failure.may_be_saved = !self.is_known(day);
            self.failures.push(failure);
        }
    }

    fn is_known(&self, day: Day) -> bool {
        let engine = self.confirmed.engine();
        self.checked_days(&engine, day.month()).is_some()
    }

    pub(crate) fn confirm(&mut self, click: Click, mut result: ClickResult) {
        self.pending.retain(|pending| *pending != click);
        if let Click::MakeUp { price, .. } = click {
            result.price = Some(price);
        }
        self.last_result = Some(result);
    }

    pub(crate) fn roll_back(&mut self, click: Click, code: &str) {
        self.pending.retain(|pending| *pending != click);
        let day = click.day(self.confirmed.today);
        if self.is_confirmed(day) {
            return;
        }
        self.failures.push(Failure {
            click: click.dated(day),
            code: code.into(),
            may_be_saved: is_outcome_unknown(code) || !self.is_known(day),
            is_dismissed: false,
        });
    }

    fn drop_failure_on(&mut self, day: Day) {
        let today = self.confirmed.today;
        self.failures
            .retain(|failure| failure.click.day(today) != day);
    }

    /// Clears the messages of refused clicks. Clicks that can be sent again are kept.
    pub(crate) fn drop_refusals(&mut self) {
        self.failures.retain(|failure| failure.retry().is_some());
        self.pause_failure
            .take_if(|failure| failure.retry().is_none());
    }

    /// The failed clicks that can be sent again, oldest first.
    pub(crate) fn retries(&self) -> Vec<Click> {
        self.failures.iter().filter_map(Failure::retry).collect()
    }

    /// The clicks that the next visit has to finish if this one ends now.
    pub(crate) fn unconfirmed(&self) -> Vec<Click> {
        let mut clicks = self.retries();
        let today = self.confirmed.today;
        clicks.extend(self.pending.iter().map(|click| click.dated(today)));
        clicks
    }

    pub(crate) fn report_outage(&mut self, code: &str) {
        if self
            .outage
            .as_ref()
            .is_none_or(|outage| outage.code != code)
        {
            self.outage = Some(Outage {
                code: code.into(),
                is_dismissed: false,
            });
        }
    }

    /// Closes the alert. A failed make-up is dropped, because it has a price. A failed check-in
    /// will still be sent again.
    pub(crate) fn dismiss(&mut self) {
        self.pause_failure = None;
        self.amount_failure = None;
        self.failures
            .retain(|failure| matches!(failure.retry(), Some(Click::CheckIn(_))));
        for failure in &mut self.failures {
            failure.is_dismissed = true;
        }
        if let Some(outage) = &mut self.outage {
            outage.is_dismissed = true;
        }
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::{Amounts, Price, Revision};

    use super::*;

    fn today() -> Day {
        Day::new(2026, 8, 7).unwrap()
    }

    fn model() -> Model {
        let snapshot = ClientSnapshot {
            today: today(),
            ..ClientSnapshot::default()
        };
        Model::new(snapshot, Default::default())
    }

    fn make_up_yesterday() -> Click {
        Click::MakeUp {
            day: today().plus(-1),
            price: Price::default(),
        }
    }

    fn result(click: Click) -> ClickResult {
        ClickResult {
            new: true,
            day: click.day(today()),
            earned: Amounts::default(),
            milestone: None,
            price: None,
            added: None,
        }
    }

    /// What the server answers after these clicks.
    fn answer(clicks: &[Click]) -> ClientSnapshot {
        let snapshot = model().confirmed;
        let mut engine = snapshot.engine();
        for click in clicks {
            assert!(click.apply(&mut engine).unwrap().new);
        }
        ClientSnapshot {
            user: engine.into_user(),
            revision: Revision::new(clicks.len() as i64),
            ..snapshot.clone()
        }
    }

    #[test]
    fn a_late_answer_does_not_undo_a_confirmed_day() {
        let mut model = model();
        let check_in = Click::CheckIn(None);
        let make_up = make_up_yesterday();
        assert!(model.click(check_in));
        assert!(model.click(make_up));
        assert!(model.accept(answer(&[check_in, make_up]), 0));
        model.confirm(make_up, result(make_up));
        assert!(!model.accept(answer(&[check_in]), 0));
        model.confirm(check_in, result(check_in));
        assert_eq!(model.engine().streak().current, 2);
        assert_eq!(model.engine().user().account.balances.points, 10);
    }

    #[test]
    fn a_failure_takes_back_only_its_own_click() {
        let mut model = model();
        let make_up = make_up_yesterday();
        assert!(model.click(Click::CheckIn(None)));
        assert!(model.click(make_up));
        model.roll_back(make_up, "offline");
        assert_eq!(model.engine().streak().current, 1);
        assert_eq!(model.retries(), [make_up]);
    }

    #[test]
    fn a_click_is_unconfirmed_until_it_is_answered_refused_or_given_up() {
        let mut model = model();
        let check_in = Click::CheckIn(None);
        let dated = Click::CheckIn(Some(today()));
        model.click(check_in);
        assert_eq!(model.unconfirmed(), [dated]);
        model.roll_back(check_in, "unreachable");
        assert_eq!(model.unconfirmed(), [dated]);
        model.click(make_up_yesterday());
        model.roll_back(make_up_yesterday(), "unreachable");
        model.dismiss();
        assert_eq!(model.unconfirmed(), [dated]);

        model.click(dated);
        model.roll_back(dated, "forbidden");
        assert_eq!(model.unconfirmed(), []);
        model.drop_refusals();
        assert_eq!(model.failures, []);
    }

    #[test]
    fn the_next_answer_tells_whether_a_lost_click_was_saved() {
        let mut model = model();
        let check_in = Click::CheckIn(None);
        for click in [check_in, make_up_yesterday()] {
            model.click(click);
            model.roll_back(click, "unreachable");
        }
        assert!(model.failures.iter().all(|failure| failure.may_be_saved));
        model.accept(answer(&[check_in]), 0);
        assert_eq!(model.retries(), [make_up_yesterday()]);
        assert!(!model.failures[0].may_be_saved);
    }

    #[test]
    fn a_closed_outage_comes_back_only_with_another_cause() {
        let mut model = model();
        model.report_outage("unreachable");
        model.dismiss();
        model.report_outage("unreachable");
        assert!(model.outage.as_ref().unwrap().is_dismissed);
        model.report_outage("unauthorized");
        assert!(!model.outage.unwrap().is_dismissed);
    }

    #[test]
    fn a_double_click_sends_once() {
        let mut model = model();
        assert!(model.click(Click::CheckIn(None)));
        assert!(!model.click(Click::CheckIn(Some(today()))));
    }

    #[test]
    fn a_read_sent_after_every_answer_is_believed_even_if_the_user_was_erased() {
        let mut model = model();
        model.accept(answer(&[Click::CheckIn(None)]), 0);
        assert!(model.accept(answer(&[]), model.answer_count));
        assert_eq!(model.engine().streak().total, 0);
    }
}
