//! Applies to the samples the breaking changes that the changelog lists.

use super::answers::Exchange;

pub(super) fn apply_to_answer(exchange: &mut Exchange) {
    if exchange.route.starts_with("GET /v1/rules") {
        exchange.answer.as_object_mut().unwrap().remove("points");
    }
}
