//! Workbooks, and the limits on what is unpacked.

use crate::harness::*;

const SPREADSHEET: &str = "http://schemas.openxmlformats.org/spreadsheetml/2006/main";
const RELATIONS: &str = "http://schemas.openxmlformats.org/officeDocument/2006/relationships";

/// An .xlsx file with these sheets, each a name and a short table. A cell that starts with `#` is a
/// number, `d` a number shown as a date, and `z` one shown with three digits.
pub(crate) fn workbook(properties: &str, sheets: &[(&str, &str)]) -> Vec<u8> {
    let mut listed = String::new();
    let mut links = String::new();
    let mut files = Vec::new();
    for (index, (name, short)) in sheets.iter().enumerate() {
        listed += &format!(r#"<sheet name="{name}" sheetId="{index}" r:id="r{index}"/>"#);
        links += &format!(
            r#"<Relationship Id="r{index}" Type="{RELATIONS}/worksheet" Target="worksheets/{index}.xml"/>"#
        );
        files.push((format!("xl/worksheets/{index}.xml"), sheet(short)));
    }
    let book = format!(
        r#"<workbook xmlns="{SPREADSHEET}" xmlns:r="{RELATIONS}"><workbookPr {properties}/><sheets>{listed}</sheets></workbook>"#
    );
    let links = format!("<Relationships>{links}</Relationships>");
    let root = format!(
        r#"<Relationships><Relationship Id="r" Type="{RELATIONS}/officeDocument" Target="xl/workbook.xml"/></Relationships>"#
    );
    let styles = r#"<styleSheet><numFmts><numFmt numFmtId="164" formatCode="000"/></numFmts>
        <cellXfs><xf numFmtId="0"/><xf numFmtId="14"/><xf numFmtId="164"/></cellXfs></styleSheet>"#;
    let mut all = vec![
        ("_rels/.rels", &*root),
        ("xl/workbook.xml", &*book),
        ("xl/_rels/workbook.xml.rels", &*links),
        ("xl/styles.xml", styles),
    ];
    all.extend(files.iter().map(|(name, content)| (&**name, &**content)));
    zip(&all)
}

/// After a bar, the short table can name cells that are merged.
fn sheet(short: &str) -> String {
    let (short, merged) = short.split_once('|').unwrap_or((short, ""));
    let merged = merged.split_whitespace();
    let merged = String::from_iter(merged.map(|cells| format!(r#"<mergeCell ref="{cells}"/>"#)));
    let mut rows = String::new();
    for (row, line) in (1..).zip(table(short).lines()) {
        rows += &format!(r#"<row r="{row}">"#);
        for (column, cell) in ('A'..).zip(line.split(',')) {
            let content = match cell.split_at_checked(1) {
                Some(("#", number)) => format!("><v>{number}</v>"),
                Some(("d", number)) if number != "ate" => format!(r#"s="1"><v>{number}</v>"#),
                Some(("=", formula)) => format!("><f>{formula}</f><v/>"),
                Some(("z", number)) => format!(r#"s="2"><v>{number}</v>"#),
                _ => format!(r#"t="inlineStr"><is><t>{cell}</t></is>"#),
            };
            rows += &format!(r#"<c r="{column}{row}" {content}</c>"#);
        }
        rows += "</row>";
    }
    format!(
        r#"<worksheet xmlns="{SPREADSHEET}"><sheetData>{rows}</sheetData><mergeCells>{merged}</mergeCells></worksheet>"#
    )
}

/// LibreOffice saved them. Each has a title, a column of real dates, a column of ticks with one
/// cell empty, and a second sheet with nothing on it.
#[test]
fn a_sheet_is_the_same_in_each_format() {
    for saved in [
        &include_bytes!("files/days.xlsx")[..],
        include_bytes!("files/days.xls"),
        include_bytes!("files/days.ods"),
    ] {
        assert_eq!(read(saved, "").unwrap(), RIGHT);
    }
}

#[test]
fn dates_and_numbers_are_read_as_the_sheet_shows_them() {
    let read_sheet =
        |properties, short| read(workbook(properties, &[("Days", short)]), "").unwrap();
    assert_eq!(read_sheet("", "user,date #7,d46082 #7,d46084.75"), RIGHT);
    assert_eq!(
        read_sheet(r#"date1904="1""#, "user,date #7,d44620 #7,d44622"),
        RIGHT
    );
    assert_eq!(
        read_sheet("", "name,d46082,d46083,d46084 #7,#1,,#1 #8"),
        RIGHT
    );
    assert_eq!(read_sheet("", "user,date z7,@1"), "007@1");
}

#[test]
fn a_merged_cell_stands_for_all_that_it_covers() {
    let read_sheet = |short| read(workbook("", &[("Days", short)]), "").unwrap();
    assert_eq!(read_sheet("Title user,date #7,@1 ,@3|A1:B1 A3:A4"), RIGHT);
    let on_leave = read_sheet("name,@1,@2,@3 ,Sun,Mon,Tue #7,y,请假,|A1:A2 C3:D3");
    assert_eq!(on_leave, "7@1 7@2:excused 7@3:excused");
    let over_a_hidden_tick = read_sheet("name,@1,@2,@3 #7,y,请假,y|C2:D2");
    assert_eq!(over_a_hidden_tick, on_leave);
}

/// The table starts below empty rows and beside an empty column. One cell of leave covers two days,
/// and another covers two days of two users. The sheet before it has merged cells too.
#[test]
fn merged_cells_are_the_same_in_each_format() {
    for saved in [
        &include_bytes!("files/leave.xlsx")[..],
        include_bytes!("files/leave.xls"),
        include_bytes!("files/leave.ods"),
    ] {
        assert_eq!(
            read(saved, "--sheet 'Leave & days'").unwrap(),
            "7@1 7@2 7@3:excused 7@4:excused 8@4:excused 8@5:excused 9@1 9@4:excused 9@5:excused"
        );
    }
}

/// The user is the number 7, in the format `000`.
#[test]
fn an_id_does_not_lose_the_zeros_that_its_format_shows() {
    for saved in [
        &include_bytes!("files/padded.xls")[..],
        include_bytes!("files/padded.ods"),
    ] {
        assert!(refusal(saved, "").contains("shows 7 as 007"));
    }
}

#[test]
fn a_formula_without_its_result_is_not_taken_for_an_empty_cell() {
    let refusal = refusal(workbook("", &[("Days", "name,@1,@2 #7,#1,=B2")]), "");
    assert!(
        refusal.starts_with("row 2: a formula has no result"),
        "{refusal}"
    );
}

#[test]
fn a_bad_row_is_named_by_its_number_in_the_sheet() {
    let long_id = workbook(
        "",
        &[("Days", "Title   user,date #7,@1  #123456789012345678,@2")],
    );
    let evidence = question(long_id, "").evidence;
    assert!(
        evidence[0].starts_with("line 7: a spreadsheet has rounded"),
        "{evidence:?}"
    );
}

#[test]
fn it_asks_for_the_sheet_if_several_are_filled() {
    let sheets = [
        ("Feb", "user,date 7,2026-02-01"),
        ("Empty", ""),
        ("-3 月", "user,date 7,@1 7,@3"),
    ];
    let hints = hints(&question(workbook("", &sheets), ""));
    assert_eq!(hints, ["--sheet Feb", "--sheet='-3 月'"]);
    assert_eq!(read(workbook("", &sheets), &hints[1]).unwrap(), RIGHT);
}

/// An archive of one file of 10 bytes, which says that it has this many.
fn claiming(size: u32) -> Vec<u8> {
    const SIZE_IN_DIRECTORY: usize = 24;
    let mut archive = zip(&[("xl/workbook.xml", "0123456789")]);
    let directory = archive.windows(4).position(|bytes| bytes == b"PK\x01\x02");
    let place = directory.unwrap() + SIZE_IN_DIRECTORY;
    archive[place..place + 4].copy_from_slice(&size.to_le_bytes());
    archive
}

#[test]
fn an_archive_is_refused_if_it_is_too_large_or_hides_its_size() {
    assert!(refusal(claiming(600 << 20), "").contains("over 512 MB when unpacked"));
    assert_eq!(refusal(claiming(5), ""), "the file is damaged");
    assert!(refusal(zip(&[("days.csv", "")]), "").contains("unpack it first"));
    assert!(refusal(b"\xd0\xcf\x11\xe0 and no more", "").contains("damaged, or it has a password"));
}
