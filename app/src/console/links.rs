//! Puts users' ids into links.

pub(super) fn user_path(id: &str) -> String {
    format!("/admin/user?id={}", in_query(id))
}

pub(super) fn in_query(text: &str) -> String {
    form_urlencoded::byte_serialize(text.as_bytes()).collect()
}
