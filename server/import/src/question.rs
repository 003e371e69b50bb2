//! What a reader asks when a source can be read in more than one way.

use std::fmt;

use crate::flag::{Flag, FlagName};
use crate::phrase::{Phrase, say};

/// With this many answers of one kind, and a few others, a question still fits on one screen.
pub(crate) const MOST_LISTED: usize = 10;

/// A reader returns it as its error, before it has handed over any day. Read the source again with
/// the flags of an answer.
#[derive(Debug)]
pub struct Question {
    pub text: Phrase,
    /// Lines from the source that the question is about.
    pub evidence: Vec<String>,
    pub answers: Vec<Answer>,
}

/// One way in which to answer a question.
#[derive(Debug)]
pub struct Answer {
    pub meaning: Phrase,
    /// Whether it can be given together with others of which this is true.
    pub combines: bool,
    flags: AnswerFlags,
}

#[derive(Debug)]
enum AnswerFlags {
    Given(Vec<Flag>),
    /// The user types the flag's value, which then follows `start`.
    Typed {
        name: FlagName,
        start: String,
        placeholder: &'static str,
    },
}

impl Question {
    pub(crate) fn new(text: Phrase, answers: impl IntoIterator<Item = Answer>) -> Self {
        Self {
            text,
            evidence: Vec::new(),
            answers: answers.into_iter().collect(),
        }
    }

    pub fn takes_several(&self) -> bool {
        self.answers.iter().filter(|answer| answer.combines).count() > 1
    }

    /// The flags of the answers with these indexes, or what is wrong with that choice. `typed` is
    /// for an answer that has a placeholder.
    pub fn flags_of(&self, chosen: &[usize], typed: &str) -> Result<Vec<Flag>, Phrase> {
        let answers = chosen.iter().map(|index| self.answers.get(*index));
        let answers: Vec<&Answer> = answers.collect::<Option<_>>().unwrap_or_default();
        if answers.is_empty() {
            return Err(say!("Choose one of the answers.", "请选择一个答案。"));
        }
        if answers.len() > 1 && answers.iter().any(|answer| !answer.combines) {
            return Err(say!(
                "Those answers do not go together.",
                "这些答案不能同时选择。"
            ));
        }
        let mut flags = Vec::new();
        for answer in answers {
            match &answer.flags {
                AnswerFlags::Given(given) => flags.extend_from_slice(given),
                AnswerFlags::Typed { .. } if typed.trim().is_empty() => {
                    return Err(say!("That answer needs a value.", "这个答案需要填写内容。"));
                }
                AnswerFlags::Typed { name, start, .. } => {
                    flags.push(name.with(format!("{start}{}", typed.trim())));
                }
            }
        }
        Ok(flags)
    }

    /// The question in English, with a line for each answer. `label` starts that line.
    pub fn describe(&self, label: impl Fn(usize) -> String) -> String {
        const WIDEST_ALIGNED: usize = 36;
        let flags = Vec::from_iter(self.answers.iter().map(Answer::to_string));
        let widths = flags.iter().map(|flags| flags.chars().count());
        let width = widths.max().unwrap_or_default().min(WIDEST_ALIGNED);

        let mut lines = vec![self.text.english.clone()];
        lines.extend(self.evidence.iter().map(|line| format!("    {line}")));
        for (index, answer) in self.answers.iter().enumerate() {
            let meaning = &answer.meaning.english;
            lines.push(format!(
                "  {}{:width$}  {meaning}",
                label(index),
                flags[index]
            ));
        }
        lines.join("\n")
    }
}

impl Answer {
    pub(crate) fn new(flag: Flag, meaning: Phrase) -> Self {
        Self::of_several(vec![flag], meaning)
    }

    pub(crate) fn of_several(flags: Vec<Flag>, meaning: Phrase) -> Self {
        Self {
            meaning,
            combines: false,
            flags: AnswerFlags::Given(flags),
        }
    }

    pub(crate) fn typed(name: FlagName, placeholder: &'static str, meaning: Phrase) -> Self {
        Self::typed_after(name.with(""), placeholder, meaning)
    }

    /// What the user types is added to the value of `start`.
    pub(crate) fn typed_after(start: Flag, placeholder: &'static str, meaning: Phrase) -> Self {
        Self {
            meaning,
            combines: false,
            flags: AnswerFlags::Typed {
                name: start.name,
                start: start.value,
                placeholder,
            },
        }
    }

    pub(crate) fn combining(self) -> Self {
        Self {
            combines: true,
            ..self
        }
    }

    /// What stands for the value, if the user has to type one.
    pub fn placeholder(&self) -> Option<&'static str> {
        match self.flags {
            AnswerFlags::Given(_) => None,
            AnswerFlags::Typed { placeholder, .. } => Some(placeholder),
        }
    }
}

/// Its flags, as a shell needs them. A shell refuses a placeholder that has not been filled in.
impl fmt::Display for Answer {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match &self.flags {
            AnswerFlags::Given(flags) => f.write_str(&Flag::join(flags)),
            AnswerFlags::Typed {
                name,
                start,
                placeholder,
            } => write!(f, "{name} {start}<{placeholder}>"),
        }
    }
}

impl fmt::Display for Question {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(&self.describe(|_| String::new()))
    }
}

impl std::error::Error for Question {}
