//! Who may call what, the limits, the pages and the OpenAPI document.

mod access;
mod api_examples;
mod api_reference;
mod bad_input;
mod ended_tokens;
mod guests;
mod identity_provider;
mod limits;
mod mini_programs;
mod named_keys;
mod openapi;
mod pages;
mod privacy;
mod proxy_user;
