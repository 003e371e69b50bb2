/// What the key that is signed in to the console may do. A page leaves out every link and form that
/// would be refused, and asks the same table as the routes do.
pub trait Permissions: Sync {
    fn may_open(&self, path: &str) -> bool;
    fn may_post_to(&self, path: &str) -> bool;
}
