//! Turns awards into a reward: their random points, their draws, and what there is room and stock
//! for.

use crate::engine::RulesEngine;
use crate::engine::thaw::refund_for;
use crate::rules::Award;
use crate::{
    Amounts, Day, Dispenser, DrawId, ItemCode, Items, Prize, PrizeTakenBack, Reward, RewardPart,
    RewardRule, Roll, RollPurpose, Rules,
};

/// What decides the amounts of a reward.
#[derive(Clone, Copy)]
pub(in crate::engine) struct RewardContext<'a> {
    pub(in crate::engine) day: Day,
    pub(in crate::engine) rules: &'a Rules,
    pub(in crate::engine) dispenser: &'a dyn Dispenser,
    /// Their freeze is refunded first, and counts against the most freezes that a user may hold.
    pub(in crate::engine) thawed: &'a [Day],
}

/// A reward that is being added up.
struct Payout<'a> {
    engine: &'a RulesEngine<'a>,
    context: RewardContext<'a>,
    reward: &'a mut Reward,
}

impl RulesEngine<'_> {
    /// Adds the awards up to a reward, before any boost.
    pub(in crate::engine) fn pay(&self, awards: Vec<Award>, context: RewardContext<'_>) -> Reward {
        let mut reward = Reward::default();
        self.pay_into(&mut reward, awards, context);
        reward
    }

    pub(in crate::engine) fn pay_into(
        &self,
        reward: &mut Reward,
        awards: Vec<Award>,
        context: RewardContext<'_>,
    ) {
        let mut payout = Payout {
            engine: self,
            context,
            reward,
        };
        for award in awards {
            payout.add(&award);
        }
    }

    /// Gives a prize that an undo took back, as far as there is room and stock. Its codes move from
    /// `codes` to the reward.
    pub(super) fn pay_again(
        &self,
        reward: &mut Reward,
        mut prize: PrizeTakenBack,
        codes: &mut Vec<ItemCode>,
        context: RewardContext<'_>,
    ) {
        if prize.rule == RewardRule::Milestones && prize.draw.is_none() {
            reward.milestones.extend(prize.days);
        }
        let own_codes = ItemCode::take_for(&prize.amounts.items, codes);
        let mut offered = [reward.codes.clone(), own_codes].concat();
        let mut payout = Payout {
            engine: self,
            context,
            reward,
        };
        prize.amounts = payout.within_limits(prize.amounts, &offered);
        reward.add(prize.into());
        reward.codes = ItemCode::take_for(&reward.items, &mut offered);
    }

    /// The items that this engine has given, which the dispenser's stock still includes.
    pub(in crate::engine) fn items_given(&self) -> Items {
        let mut given = Items::default();
        for change in &self.changes {
            given.add(&change.amounts.items);
        }
        given
    }
}

impl Payout<'_> {
    fn add(&mut self, award: &Award) {
        if award.rule == RewardRule::Milestones {
            self.reward.milestones.extend(award.days);
        }
        let amounts = self.amounts_of(&award.prize, self.roll(award, RollPurpose::Points));
        self.reward
            .add(RewardPart::new(award.rule, award.days, amounts));
        for (number, id) in (0..).zip(&award.draws) {
            self.add_draw(award, id, number);
        }
    }

    fn add_draw(&mut self, award: &Award, id: &DrawId, number: u32) {
        let for_row = self.roll(award, RollPurpose::Row { draw: number });
        let for_points = self.roll(award, RollPurpose::PointsOfRow { draw: number });
        let drawn = self.context.dispenser.draw(id, for_row, &self.taken());
        let amounts = match &drawn {
            Some(row) => self.amounts_of(row.gives, for_points),
            None => Amounts::default(),
        };
        self.reward.add(RewardPart {
            draw: Some(id.clone()),
            row: drawn.map(|row| row.index),
            ..RewardPart::new(award.rule, award.days, amounts)
        });
    }

    fn roll(&self, award: &Award, purpose: RollPurpose) -> Roll {
        let user = &self.engine.user;
        let undone = user.account.undone_check_in(self.context.day);
        Roll {
            after_undo: undone.map(|_| user.total_tally().count),
            track: self.engine.rules.track,
            day: self.context.day,
            rule: award.rule,
            days: award.days,
            purpose,
        }
    }

    fn taken(&self) -> Items {
        let mut taken = self.engine.items_given();
        taken.add(&self.reward.items);
        taken
    }

    fn amounts_of(&mut self, prize: &Prize, roll: Roll) -> Amounts {
        let mut amounts = prize.least();
        if prize.points.min < prize.points.max {
            amounts.points = self.context.dispenser.points(roll, prize.points).into();
        }
        self.within_limits(amounts, &[])
    }

    /// What the reward has so far counts against the limits too.
    fn within_limits(&mut self, mut amounts: Amounts, own_codes: &[ItemCode]) -> Amounts {
        let account = &self.engine.user.account;
        let freezes = self.reward.freezes + refund_for(self.context.thawed).freezes;
        let room_for_freezes = (account.room_for_freezes(self.context.rules) - freezes).max(0);
        amounts.freezes = amounts.freezes.min(room_for_freezes);
        amounts.cards = amounts
            .cards
            .min(account.room_for_cards() - self.reward.cards);
        amounts.items = self.in_stock(&amounts.items, own_codes);
        amounts
    }

    /// As many of the items as are left. It notes those that have run out.
    fn in_stock(&mut self, wanted: &Items, own_codes: &[ItemCode]) -> Items {
        let within_stock = |(item, count)| {
            let left = self
                .context
                .dispenser
                .left(item, ItemCode::count_of(item, own_codes));
            let left = left.map_or(count, |left| (left - self.taken().count(item)).max(0));
            if left < count && !self.reward.sold_out.contains(item) {
                self.reward.sold_out.push(item.clone());
            }
            (item.clone(), count.min(left))
        };
        wanted.iter().map(within_stock).collect()
    }
}
