//! A click shows at once, and gives way to the server's answer whenever and in whatever order that
//! comes.

use daybit_shared::{ClientSnapshot, Day};

use super::model::{Click, Model, Problem};

impl Model {
    /// Returns whether there is anything to send.
    pub(super) fn click(&mut self, click: Click) -> bool {
        let result = click.apply(&mut self.turn());
        self.problem = None;
        self.setup.asking = None;
        match result {
            Ok(outcome) if outcome.new => {
                self.pending.push(click);
                self.celebrated = Some(outcome);
                true
            }
            Ok(_) => false,
            Err(refusal) => {
                self.problem = Some(Problem::new(refusal.code().into()));
                false
            }
        }
    }

    /// Takes in a snapshot, and returns whether it is the newest.
    ///
    /// If no answer came in since its request was sent, it is, even from an erased or another user.
    /// Otherwise the revision tells, so a late answer never undoes a confirmed day.
    pub(super) fn accept(&mut self, snapshot: ClientSnapshot, answers_when_sent: u32) -> bool {
        if let Some((month, marks)) = snapshot.archived {
            self.archived.retain(|(fetched, _)| *fetched != month);
            self.archived.push((month, marks));
        }
        let order = |snapshot: &ClientSnapshot| (snapshot.revision, snapshot.today);
        let was_overtaken = answers_when_sent != self.answers;
        if was_overtaken && order(&snapshot) < order(&self.confirmed) {
            return false;
        }
        self.follow_today(snapshot.today);
        self.answers += 1;
        self.seconds_left = snapshot.seconds_left;
        self.is_waiting = false;
        self.stale_because = None;
        self.confirmed = snapshot;
        self.drop_needless_retry();
        true
    }

    /// Someone who was looking at today's month goes on with today into the next.
    fn follow_today(&mut self, new_today: Day) {
        let old_month = self.confirmed.today.month();
        let was_on_today = self.confirmed.zone_known && self.setup.month == Some(old_month);
        if was_on_today && new_today.month() != old_month {
            self.setup.month = None;
        }
    }

    /// A click whose answer was lost may turn out to have been stored.
    fn drop_needless_retry(&mut self) {
        let Some(click) = self.problem.as_ref().and_then(|problem| problem.retry) else {
            return;
        };
        let day = click.day(self.confirmed.today);
        if self.confirmed.turn().status(day).is_checked() {
            self.problem = None;
        }
    }

    pub(super) fn settle(&mut self, click: Click) {
        self.pending.retain(|pending| *pending != click);
    }

    pub(super) fn roll_back(&mut self, click: Click, code: &str) {
        self.settle(click);
        let may_pass = matches!(
            code,
            "offline" | "unreachable" | "store_unavailable" | "rate_limited" | "unauthorized"
        );
        self.problem = Some(Problem {
            code: code.into(),
            retry: may_pass.then_some(click),
        });
        self.celebrated = None;
    }
}

#[cfg(test)]
mod tests {
    use daybit_shared::Revision;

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

    /// What the server answers after these clicks.
    fn answer(clicks: &[Click]) -> ClientSnapshot {
        let snapshot = model().confirmed;
        let mut turn = snapshot.turn();
        for click in clicks {
            assert!(click.apply(&mut turn).unwrap().new);
        }
        ClientSnapshot {
            user: turn.into_user(),
            revision: Revision::new(clicks.len() as i64),
            ..snapshot.clone()
        }
    }

    #[test]
    fn a_late_answer_does_not_undo_a_confirmed_day() {
        let mut model = model();
        let check_in = Click::CheckIn(None);
        let make_up = Click::MakeUp(today().plus(-1));
        assert!(model.click(check_in));
        assert!(model.click(make_up));
        assert!(model.accept(answer(&[check_in, make_up]), 0));
        model.settle(make_up);
        assert!(!model.accept(answer(&[check_in]), 0));
        model.settle(check_in);
        assert_eq!(model.turn().streak().current, 2);
        assert_eq!(model.turn().user().account.balances.points, 10);
    }

    #[test]
    fn a_failure_takes_back_only_its_own_click() {
        let mut model = model();
        let make_up = Click::MakeUp(today().plus(-1));
        assert!(model.click(Click::CheckIn(None)));
        assert!(model.click(make_up));
        model.roll_back(make_up, "offline");
        assert_eq!(model.turn().streak().current, 1);
        assert_eq!(model.problem.unwrap().retry, Some(make_up));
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
        assert!(model.accept(answer(&[]), model.answers));
        assert_eq!(model.turn().streak().total, 0);
    }
}
