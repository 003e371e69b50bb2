//! Why a list of codes was refused. No message quotes a code.

use daybit_shared::Code;

use crate::language::{Language, say};

pub struct RefusedCodes {
    /// `None` if neither is at fault alone.
    pub input: Option<CodesInput>,
    pub fault: CodesFault,
}

#[derive(Clone, Copy, PartialEq, Eq)]
pub enum CodesInput {
    Pasted,
    File,
}

#[derive(Debug, PartialEq, Eq)]
pub enum CodesFault {
    NoCodes,
    TooMany { most: usize },
    InLine { line: usize, fault: LineFault },
    DigitsLost,
    TakesNoCodes,
    PoolIsFull { most: i64 },
}

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum LineFault {
    NotText,
    SeveralColumns,
    OpenQuote,
    Mangled,
    Note,
    LateHeading,
    TooLong,
}

impl RefusedCodes {
    pub(super) fn text(&self, language: Language) -> String {
        let reason = match self.fault {
            CodesFault::NoCodes => say!(
                language,
                "Paste some codes, or choose a file that has some.",
                "请粘贴兑换码，或选择含有兑换码的文件。"
            ),
            CodesFault::TooMany { most } => say!(
                language,
                "Add at most {most} at a time.",
                "每次最多添加 {most} 个。"
            ),
            CodesFault::InLine { line, fault } => {
                let fault = fault.text(language);
                if self.input == Some(CodesInput::File) {
                    say!(
                        language,
                        "Line {line} of the file {fault}",
                        "文件第 {line} 行{fault}"
                    )
                } else {
                    say!(language, "Line {line} {fault}", "第 {line} 行{fault}")
                }
            }
            CodesFault::DigitsLost => say!(
                language,
                "Every long number ends in zeros, because a spreadsheet keeps only 15 digits. Use the file as you received it, without saving it in a spreadsheet.",
                "所有长数字都以 0 结尾，因为电子表格只保留 15 位数字。请使用未经电子表格保存的原始文件。"
            ),
            CodesFault::TakesNoCodes => say!(
                language,
                "This item no longer takes codes.",
                "此物品已不再使用兑换码。"
            ),
            CodesFault::PoolIsFull { most } => {
                return say!(
                    language,
                    "Not all of them were added, because an item holds at most {most} unused codes. Add the same list again when there is room.",
                    "未能全部添加：每种物品最多存放 {most} 个未发放的兑换码。有空位后可再次添加同一份列表。"
                );
            }
        };
        say!(
            language,
            "No code was added. {reason}",
            "未添加任何兑换码。{reason}"
        )
    }
}

impl LineFault {
    /// The rest of a sentence that begins with the line's number.
    fn text(self, language: Language) -> String {
        let longest = Code::LONGEST;
        match self {
            Self::NotText => say!(
                language,
                "is not plain Unicode text. In a spreadsheet, save as “CSV UTF-8”, or copy the column and paste it here.",
                "不是 Unicode 纯文本。请在电子表格中另存为“CSV UTF-8”，或复制该列后粘贴到这里。"
            ),
            Self::SeveralColumns => say!(
                language,
                "has several columns. Keep only the column of codes. If a comma or a semicolon is part of the code, put the code in double quotes.",
                "有多列。请只保留兑换码所在的列。如果逗号或分号是兑换码的一部分，请用英文双引号括起来。"
            ),
            Self::OpenQuote => say!(
                language,
                "opens a quote and does not close it. Give each code one line.",
                "的引号没有闭合。每个兑换码须独占一行。"
            ),
            Self::Mangled => say!(
                language,
                "looks like a number that a spreadsheet has rewritten, which can lose digits and leading zeros. Use the file as you received it, or import its column as text.",
                "像是被电子表格改写过的数字，可能已丢失位数或开头的 0。请使用原始文件，或将该列按文本格式导入。"
            ),
            Self::LateHeading => say!(
                language,
                "looks like a heading, so the lines above it may not be codes. Delete those, or this line if they are.",
                "像是表头，其上方各行可能不是兑换码。请删除上方各行；如果它们确实是兑换码，请删除此行。"
            ),
            Self::Note => say!(
                language,
                "looks like a title or a note, unlike the other lines. Delete it, or add it alone if it is a code.",
                "与其他行不同，像是标题或备注。请删除该行；如果它确实是兑换码，请单独添加。"
            ),
            Self::TooLong => say!(
                language,
                "is longer than {longest} characters.",
                "超过 {longest} 个字符。"
            ),
        }
    }
}
