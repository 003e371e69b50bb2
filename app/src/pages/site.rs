/// What is the same for every visitor.
#[derive(PartialEq)]
pub struct Site {
    pub name: String,
    /// The path that the site is under, with no slash at its end.
    pub base: String,
    pub assets: Assets,
    pub has_test_clock: bool,
    pub has_generated_data: bool,
    pub has_leaderboard: bool,
    /// Whether users make groups of their own.
    pub has_user_groups: bool,
    pub has_guests: bool,
    /// Where the host app signs users in.
    pub sign_in_url: Option<String>,
}

/// The URLs of the static files.
#[derive(PartialEq)]
pub struct Assets {
    pub style: String,
    pub icon: String,
    pub touch_icon: String,
    pub boot: String,
    pub frame: String,
    pub dialogs: String,
    pub track_switch: String,
    pub codes: String,
    pub editor: String,
    /// Without it, pages are plain forms.
    pub bundle: Option<Bundle>,
}

/// The URLs of the calendar's code.
#[derive(PartialEq)]
pub struct Bundle {
    pub script: String,
    /// The WebAssembly.
    pub module: String,
}
