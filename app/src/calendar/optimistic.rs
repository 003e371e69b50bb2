//! A click shows at once, and gives way to the server's answer whenever and in whatever order that comes.

use daybit_shared::ClientSnapshot;

use super::model::{Click, Model, Problem};

impl Model {
    /// Returns whether there is anything to send.
    pub(super) fn click(&mut self, click: Click) -> bool {
        let result = click.apply(&mut self.turn());
        (self.problem, self.setup.asking) = (None, None);
        match result {
            Ok(outcome) if outcome.new => {
                self.pending.push(click);
                self.celebrated = Some(outcome);
                return true;
            }
            Ok(_) => {}
            Err(refusal) => {
                self.problem = Some(Problem {
                    code: refusal.code().into(),
                    retry: None,
                })
            }
        }
        false
    }

    /// Takes in a state. `answers` is the count of answers when its request was sent.
    ///
    /// If none came in between, this is the newest word, even from an erased or another user.
    /// Otherwise the revision tells, so a late answer never undoes a confirmed day.
    pub(super) fn accept(&mut self, basis: ClientSnapshot, answers: u32) -> bool {
        let age = |basis: &ClientSnapshot| (basis.revision, basis.today);
        let is_newest = answers == self.answers || age(&basis) >= age(&self.confirmed);
        if let Some((month, marks)) = basis.archived {
            self.archived.retain(|(fetched, _)| *fetched != month);
            self.archived.push((month, marks));
        }
        if is_newest {
            let was_showing = self.confirmed.zone_known;
            (self.seconds_left, self.is_waiting, self.answers) =
                (basis.seconds_left, false, self.answers + 1);
            // Someone who was looking at today's month goes on with today into the next.
            let (old_month, new_month) = (self.confirmed.today.month(), basis.today.month());
            self.setup
                .month
                .take_if(|shown| *shown == old_month && old_month != new_month && was_showing);
            (self.confirmed, self.stale_because) = (basis, None);
            // A click whose answer was lost turns out to have been stored.
            let (turn, today) = (self.confirmed.turn(), self.confirmed.today);
            self.problem.take_if(|problem| {
                problem
                    .retry
                    .is_some_and(|click| turn.status(click.day(today)).is_checked())
            });
        }
        is_newest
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
    use daybit_shared::Day;

    use super::*;

    fn today() -> Day {
        Day::new(2026, 8, 7).unwrap()
    }

    fn model() -> Model {
        Model::new(
            ClientSnapshot {
                today: today(),
                ..ClientSnapshot::default()
            },
            Default::default(),
        )
    }

    /// What the server answers after these clicks.
    fn answer(clicks: &[Click]) -> ClientSnapshot {
        let basis = model().confirmed;
        let mut turn = basis.turn();
        clicks
            .iter()
            .for_each(|click| assert!(click.apply(&mut turn).unwrap().new));
        ClientSnapshot {
            user: turn.into_user(),
            revision: daybit_shared::Revision::new(clicks.len() as i64),
            ..basis.clone()
        }
    }

    #[test]
    fn a_late_answer_does_not_undo_a_confirmed_day() {
        let (mut model, clicks) = (
            model(),
            [Click::CheckIn(None), Click::MakeUp(today().plus(-1))],
        );
        assert!(model.click(clicks[0]) && model.click(clicks[1]));
        assert!(model.accept(answer(&clicks), 0));
        model.settle(clicks[1]);
        assert!(!model.accept(answer(&clicks[..1]), 0));
        model.settle(clicks[0]);
        assert_eq!(
            (
                model.turn().streak().current,
                model.turn().user().account.balances.points
            ),
            (2, 10)
        );
    }

    #[test]
    fn a_failure_takes_back_only_its_own_click() {
        let (mut model, make_up) = (model(), Click::MakeUp(today().plus(-1)));
        assert!(model.click(Click::CheckIn(None)) && model.click(make_up));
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
