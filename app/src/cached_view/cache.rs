//! The server's cache of rendered views, one for each thread. Without it, rendering these views
//! would be most of a month page's cost.

use std::any::{Any, TypeId};
use std::cell::RefCell;
use std::collections::BTreeMap;

use super::CachedView;
use crate::html::{Html, IntoHtml};

/// A thread's cache is emptied once it has rendered more than this.
const MOST_BYTES: usize = 4 << 20;

/// A bucket is emptied when it is this full, because its keys are compared one by one.
const MOST_ENTRIES: usize = 64;

/// Enough for a row of the grid.
const WEEK_BYTES: usize = 2048;

thread_local! {
    static CACHE: RefCell<Cache> = RefCell::default();
}

#[derive(Default)]
struct Cache {
    /// Each value is a `Vec<Entry<V>>`, where `V` is the type of its `TypeId`.
    buckets: BTreeMap<(u32, TypeId), Box<dyn Any>>,
    /// The size of all that was rendered since the cache was last emptied.
    bytes: usize,
}

struct Entry<V> {
    key: V,
    html: String,
}

pub(crate) fn render_cached<V: CachedView>(key: &V) -> Html {
    CACHE.with_borrow_mut(|cache| Html::new(cache.html_of(key).to_string()))
}

/// Returns all the markup as one item of a list. It has to be a list, because hydration looks for
/// the `<!>` that ends one.
pub(crate) fn render_each_cached<V: CachedView>(keys: &mut dyn Iterator<Item = V>) -> Vec<Html> {
    let mut html = String::with_capacity(WEEK_BYTES);
    for key in keys {
        CACHE.with_borrow_mut(|cache| html.push_str(cache.html_of(&key)));
    }
    vec![Html::new(html)]
}

impl Cache {
    fn html_of<V: CachedView>(&mut self, key: &V) -> &str {
        if self.bytes > MOST_BYTES {
            *self = Self::default();
        }
        let bucket = self.buckets.entry((key.bucket(), TypeId::of::<V>()));
        let bucket = bucket.or_insert_with(|| Box::new(Vec::<Entry<V>>::new()));
        let bucket: &mut Vec<Entry<V>> = bucket.downcast_mut().expect("its key names its type");
        if let Some(index) = bucket.iter().position(|entry| entry.key == *key) {
            return &bucket[index].html;
        }
        if bucket.len() == MOST_ENTRIES {
            bucket.clear();
        }
        let mut html = String::new();
        key.view().push_to(&mut html);
        self.bytes += html.len();
        let key = key.clone();
        &bucket.push_mut(Entry { key, html }).html
    }
}

#[cfg(test)]
mod tests {
    use leptos::prelude::*;

    use super::*;

    #[derive(Clone, PartialEq)]
    struct Numbered(u32);

    impl CachedView for Numbered {
        fn bucket(&self) -> u32 {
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
            for key in [number, number / 2, number].map(Numbered) {
                assert_eq!(cache.html_of(&key), key.view().to_html());
            }
            let mut bytes = 0;
            for bucket in cache.buckets.values() {
                let bucket: &Vec<Entry<Numbered>> = bucket.downcast_ref().unwrap();
                assert!(bucket.len() <= MOST_ENTRIES);
                bytes += bucket.iter().map(|entry| entry.html.len()).sum::<usize>();
            }
            assert!(bytes < MOST_BYTES + 5000);
        }
    }
}
