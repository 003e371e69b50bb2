//! The markup that the server has drawn for each look. Drawing it again would be most of a month
//! page's cost.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

use crate::html::{Html, IntoHtml};
use crate::look::Look;

/// Past this, a thread's cache starts again.
const MOST_BYTES: usize = 4 << 20;

/// Past this, a group does. Its looks are compared one by one.
const MOST_LOOKS: usize = 64;

/// Enough for a row of the grid.
const WEEK_BYTES: usize = 2048;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache {
    /// Each is a `Vec<Drawn<L>>`, for the type that its key names.
    groups: BTreeMap<(u32, TypeId), Box<dyn Any>>,
    /// Of all that it has drawn since it was empty.
    bytes: usize,
}

struct Drawn<L> {
    look: L,
    html: String,
}

pub(crate) fn draw<L: Look>(look: &L) -> Html {
    CACHE.with_borrow_mut(|cache| Html::new(cache.html_of(look).to_string()))
}

/// They come as one piece, but in a list, because hydration looks for the `<!>` that ends a list.
pub(crate) fn draw_each<L: Look>(looks: &mut dyn Iterator<Item = L>) -> Vec<Html> {
    let mut html = String::with_capacity(WEEK_BYTES);
    for look in looks {
        CACHE.with_borrow_mut(|cache| html.push_str(cache.html_of(&look)));
    }
    vec![Html::new(html)]
}

impl Cache {
    fn html_of<L: Look>(&mut self, look: &L) -> &str {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let group = self.groups.entry((look.group(), TypeId::of::<L>()));
        let group = group.or_insert_with(|| Box::new(Vec::<Drawn<L>>::new()));
        let group: &mut Vec<Drawn<L>> = group.downcast_mut().expect("its key names its type");
        if let Some(place) = group.iter().position(|drawn| drawn.look == *look) {
            return &group[place].html;
        }
        if group.len() == MOST_LOOKS {
            group.clear();
        }
        let mut html = String::new();
        look.view().push_to(&mut html);
        self.bytes += html.len();
        let look = look.clone();
        &group.push_mut(Drawn { look, html }).html
    }
}

#[cfg(test)]
mod tests {
    use leptos::prelude::*;

    use super::*;

    #[derive(Clone, PartialEq)]
    struct Numbered(u32);

    impl Look for Numbered {
        fn group(&self) -> u32 {
            self.0 / 100
        }

        fn view(&self) -> impl IntoView + use<> {
            view! { <p>{format!("{:<>1000}", self.0)}</p> }
        }
    }

    #[test]
    fn it_gives_what_drawing_would_and_stays_within_its_limits() {
        let mut cache = Cache::default();
        for number in 0..3000 {
            for look in [number, number / 2, number].map(Numbered) {
                assert_eq!(cache.html_of(&look), look.view().to_html());
            }
            let mut bytes = 0;
            for group in cache.groups.values() {
                let group: &Vec<Drawn<Numbered>> = group.downcast_ref().unwrap();
                assert!(group.len() <= MOST_LOOKS);
                bytes += group.iter().map(|drawn| drawn.html.len()).sum::<usize>();
            }
            assert!(bytes < MOST_BYTES + 5000);
        }
    }
}
