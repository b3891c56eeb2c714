//! Spells Rust's types, names and comments as C does.

use heck::ToSnakeCase;
use tadb_schema::{Field, Reader, Type};

/// Keywords of C and C++, and macros of `windows.h` and the C libraries, that a key could spell.
const RESERVED: &str = "alignas alignof and asm assert auto bitand bitor bool break case catch \
    cdecl char class compl complex concept const constexpr continue default delete do double \
    else enum errno explicit export extern false far float for friend goto hyper i386 if inline \
    int interface linux long major max min minor mutable namespace near new noexcept not nullptr \
    operator or pascal private protected public register requires restrict return short signed \
    sizeof small static stderr stdin stdout struct sun switch template this throw true try \
    typedef typeid typename typeof union unix unsigned using virtual void volatile while xor";

/// A Rust type, written without spaces, as C spells it.
pub(super) fn c_type(rust: &str) -> String {
    let within = |outer: &str| rust.strip_prefix(outer)?.strip_prefix('<')?.strip_suffix('>');
    let pointer_to = |ty: String| if ty.ends_with('*') { ty + "*" } else { ty + " *" };
    if let Some(inner) = rust.strip_prefix("&mut") {
        return pointer_to(c_type(inner));
    }
    if let Some(inner) = rust.strip_prefix('&').or_else(|| rust.strip_prefix("*const")) {
        return format!("const {}", pointer_to(c_type(inner)));
    }
    if let Some(inner) = within("Out").or_else(|| rust.strip_prefix("*mut")) {
        return pointer_to(c_type(inner));
    }
    if let Some(inner) = within("Option") {
        return c_type(inner);
    }
    match (rust, within("Slice"), within("List")) {
        (_, Some(item), _) => c_type(item) + "_slice",
        (_, _, Some(item)) => c_type(item) + "_list",
        ("()" | "c_void", ..) => "void".into(),
        ("str" | "CStr" | "c_char", ..) => "char".into(),
        ("usize", ..) => "size_t".into(),
        ("i32", ..) => "int32_t".into(),
        ("u32", ..) => "uint32_t".into(),
        ("f64", ..) => "double".into(),
        ("u64", ..) => "uint64_t".into(),
        _ => format!("tadb_{}", rust.to_snake_case()),
    }
}

pub(super) fn identifier(name: &str) -> String {
    let is_reserved = RESERVED.split_whitespace().any(|word| word == name);
    format!("{name}{}", if is_reserved { "_" } else { "" })
}

/// A field's sentence, and what its C type does not show.
pub(super) fn describe(field: &Field) -> String {
    let note = match (field.ty, field.reader) {
        (Type::Ref(table), _) => format!("See `{}_by_id`.", c_type(table.layout().name)),
        (Type::Flag(_), _) => "0 or 1.".to_owned(),
        (_, Some(Reader::Scaled(scale))) => {
            let unit = scale.stored_unit().trim_start_matches("in ");
            // MSVC reads a header in the system's code page, so this one is ASCII.
            format!("Unit: {}.", unit.replace('²', " squared"))
        }
        _ if field.unit.is_empty() => return field.doc.to_owned(),
        _ => format!("Unit: {}.", field.unit),
    };
    format!("{} {note}", field.doc)
}

pub(super) fn comment(indent: &str, lines: &[&str]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim()).collect();
    // A pattern of paths would open or close a comment.
    let text = lines.join(&format!("\n{indent} * ")).replace("/*", "/ *").replace("*/", "* /");
    let text = text.replace("* \n", "*\n");
    format!("{indent}/** {text} */\n")
}
