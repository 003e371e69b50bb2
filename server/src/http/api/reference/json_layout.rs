//! JSON for reading. A list or an object takes one line if it fits, and else a line for each member.

use serde_json::Value;

const WIDTH: usize = 88;

pub(super) fn lay_out(value: &Value) -> String {
    indented("", value, "")
}

/// `label` is the quoted name and the colon that stand before a field's value.
fn indented(label: &str, value: &Value, indent: &str) -> String {
    let line = format!("{indent}{label}{}", on_one_line(value));
    if line.chars().count() <= WIDTH {
        return line;
    }
    let deeper = format!("{indent}  ");
    let (open, members, close): (_, Vec<_>, _) = match value {
        Value::Array(items) => {
            let items = items.iter().map(|item| indented("", item, &deeper));
            ('[', items.collect(), ']')
        }
        Value::Object(fields) => {
            let field = |(name, value): (&String, _)| indented(&label_of(name), value, &deeper);
            ('{', fields.iter().map(field).collect(), '}')
        }
        _ => return line,
    };
    let members = members.join(",\n");
    format!("{indent}{label}{open}\n{members}\n{indent}{close}")
}

fn on_one_line(value: &Value) -> String {
    match value {
        Value::Array(items) => {
            let items: Vec<_> = items.iter().map(on_one_line).collect();
            format!("[{}]", items.join(", "))
        }
        Value::Object(fields) => {
            let field = |(name, value): (&String, _)| label_of(name) + &on_one_line(value);
            let fields: Vec<_> = fields.iter().map(field).collect();
            format!("{{{}}}", fields.join(", "))
        }
        plain => plain.to_string(),
    }
}

fn label_of(name: &str) -> String {
    format!("{}: ", Value::from(name))
}
