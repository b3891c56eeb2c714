//! Writes `tadb.h`: structs from the field tables, and functions from the library's declarations.
//! Invariant: no field or exported function is named here, so adding one needs no change here.

use std::mem::offset_of;

use heck::{ToShoutySnakeCase, ToSnakeCase};
use tadb_c::{Declaration, Function};
use tadb_runtime::{Direction, Hashes, SoundEvent, Table, Text};
use tadb_schema::{Array, Field, Keys, LAYOUT_FINGERPRINT, Layout, RawRef, Reader, Span, Type};

/// Keywords of C and C++, and macros of `windows.h` and the C libraries, that a key could spell.
const RESERVED: &str = "alignas alignof and asm assert auto bitand bitor bool break case catch \
    cdecl char class compl complex concept const constexpr continue default delete do double \
    else enum errno explicit export extern false far float for friend goto hyper i386 if inline \
    int interface linux long major max min minor mutable namespace near new noexcept not nullptr \
    operator or pascal private protected public register requires restrict return short signed \
    sizeof small static stderr stdin stdout struct sun switch template this throw true try \
    typedef typeid typename typeof union unix unsigned using virtual void volatile while xor";

pub(super) fn generate() -> String {
    let mut header = Header::default();
    header.handles();
    header.enumerations();
    header.heading("Records");
    for &array in Array::ALL {
        header.record(array.layout());
    }
    header.heading("Slices: consecutive records, where they lie in the pack");
    for name in Array::ALL.iter().map(|array| array.layout().name).chain(["Hashes"]) {
        let name = c_type(name);
        header.text += &format!(
            "typedef struct {name}_slice {{ const {name} *items; size_t count; }} {name}_slice;\n"
        );
    }
    tadb_c::declarations().iter().for_each(|declaration| header.declaration(declaration));
    include_str!("tadb.h.in")
        .replace("@LAYOUT@", &format!("{LAYOUT_FINGERPRINT:#018x}"))
        .replace("@DECLARATIONS@", &header.text.replace("\n\n\n", "\n\n"))
        .replace("@ASSERTIONS@", &header.assertions)
}

#[derive(Default)]
struct Header {
    text: String,
    assertions: String,
    /// The structs that are written already.
    known: Vec<String>,
}

impl Header {
    fn heading(&mut self, heading: &str) {
        self.text += &format!("\n/* ---- {heading} */\n\n");
    }

    /// Asserts the layout of the structs that the template spells out.
    fn handles(&mut self) {
        self.assert("tadb_text", size_of::<Text>(), &[]);
        self.assert("tadb_ref", size_of::<RawRef>(), &[("name".into(), offset_of!(RawRef, name))]);
        let gameplay = ("gameplay".into(), offset_of!(Hashes, gameplay));
        self.assert("tadb_hashes", size_of::<Hashes>(), &[gameplay]);
        self.assert("tadb_hex", size_of::<tadb_c::Hex>(), &[]);
    }

    fn assert(&mut self, name: &str, size: usize, offsets: &[(String, usize)]) {
        self.assertions += &format!("\nTADB_ASSERT({name}, sizeof({name}) == {size}");
        for (member, offset) in offsets {
            self.assertions += &format!("\n    && offsetof({name}, {member}) == {offset}");
        }
        self.assertions += ");\n";
    }

    fn enumerations(&mut self) {
        let tables = Table::ALL.iter().map(|&it| (format!("TABLE_{}", it.name()), vec![], it as _));
        self.enumeration("Table", &["A table of rules."], tables);

        let events = (0..).zip(SoundEvent::FIELDS);
        let events = events.map(|(n, it)| (format!("EVENT_{}", it.key), vec![it.doc], n));
        self.enumeration("Event", &["Something that a unit can say."], events);

        let ways = (0..).zip(Direction::ALL).map(|(n, way)| (format!("{way:?}"), vec![], n));
        self.enumeration("Direction", &["A way that the game turns a line of sight."], ways);
    }

    fn enumeration<'a>(
        &mut self,
        name: &str,
        doc: &[&str],
        constants: impl Iterator<Item = (String, Vec<&'a str>, i32)>,
    ) {
        self.text += &format!("\n{}typedef int32_t {};\nenum {{\n", comment("", doc), c_type(name));
        for (name, doc, value) in constants {
            let name = name.trim_start_matches("TADB_").to_uppercase();
            self.text += &format!("{}    TADB_{name} = {value},\n", comment("    ", &doc));
        }
        self.text += "};\n";
    }

    fn is_new(&mut self, name: &str) -> bool {
        let is_new = !self.known.iter().any(|known| known == name);
        self.known.push(name.to_owned());
        is_new
    }

    /// Writes a struct, after the types that it holds.
    fn record(&mut self, layout: &Layout) {
        let name = c_type(layout.name);
        if !self.is_new(&name) {
            return;
        }
        let (mut body, mut offsets) = (String::new(), Vec::new());
        let ends = layout.members.iter().skip(1).map(|next| next.offset).chain([layout.size]);
        for (field, end) in layout.members.iter().zip(ends) {
            let ((ty, size), member) = (self.member_type(layout, field), identifier(field.key));
            body += &format!("{}    {ty} {member};\n", comment("    ", &[&describe(field)]));
            // Spelled out, padding is the same whatever a compiler would have chosen.
            let gap = field.offset + size;
            if gap < end {
                body += &format!("    uint8_t padding_{gap}[{}];\n", end - gap);
            }
            offsets.push((member, field.offset));
        }
        let doc = comment("", &[layout.doc]);
        self.text += &format!("{doc}typedef struct {name} {{\n{body}}} {name};\n\n");
        self.assert(&name, layout.size, &offsets);
    }

    /// The C type of a member, and its size. Whatever that type needs is written first.
    fn member_type(&mut self, owner: &Layout, field: &Field) -> (String, usize) {
        let (name, size) = match field.ty {
            Type::U8 | Type::Flag(_) => ("uint8_t", 1),
            Type::I16 => ("int16_t", 2),
            Type::U16 => ("uint16_t", 2),
            Type::I32 => ("int32_t", 4),
            Type::U32 => ("uint32_t", 4),
            Type::F32 => ("float", 4),
            Type::Text => ("tadb_text", size_of::<Text>()),
            Type::Ref(_) => ("tadb_ref", size_of::<RawRef>()),
            Type::Flags(flags) => {
                self.flags(owner, flags);
                if field.size() == 8 { ("tadb_flags", 8) } else { ("uint32_t", 4) }
            }
            Type::Record(layout) => {
                self.record(layout);
                return (c_type(layout.name), layout.size);
            }
            Type::List(array) => return (self.list(array), size_of::<Span>()),
        };
        (name.to_owned(), size)
    }

    /// Each kind of list is a type of its own, so that C cannot follow one into the wrong array.
    fn list(&mut self, array: Array) -> String {
        let item = c_type(array.layout().name);
        let name = format!("{item}_list");
        if self.is_new(&name) {
            self.text += &format!(
                "/** A list field. `{item}_items` gives its items. */\n\
                 typedef struct {name} {{ uint32_t start; uint32_t count; }} {name};\n\n"
            );
        }
        name
    }

    fn flags(&mut self, owner: &Layout, flags: &[Field]) {
        let owner = owner.name.to_shouty_snake_case();
        for flag in flags {
            let Type::Flag(bit) = flag.ty else { panic!("{} is not a flag", flag.key) };
            let (doc, key) = (comment("", &[flag.doc]), flag.key.to_uppercase());
            self.text += &format!("{doc}#define TADB_{owner}_{key} (UINT64_C(1) << {bit})\n");
        }
        self.text += "\n";
    }

    fn declaration(&mut self, declaration: &Declaration) {
        match *declaration {
            Declaration::Enumeration { name, doc, constants } => {
                let constants =
                    constants.iter().map(|it| (it.name.into(), it.doc.into(), it.value));
                self.enumeration(name, doc, constants);
            }
            Declaration::Functions(heading, functions) => {
                self.heading(heading);
                self.text += &functions.iter().map(prototype).collect::<Vec<_>>().join("\n");
            }
        }
    }
}

fn prototype(function: &Function) -> String {
    let declare = |name: &str, ty: &str| {
        let ty = c_type(&ty.replace([' ', '\n'], ""));
        format!("{ty}{}{}", if ty.ends_with('*') { "" } else { " " }, identifier(name))
    };
    let list: Vec<_> = function.parameters.iter().map(|&(name, ty)| declare(name, ty)).collect();
    let list = if list.is_empty() { "void".to_owned() } else { list.join(", ") };
    let (doc, start) = (comment("", function.doc), declare(function.name, function.result));
    let wrap = if start.len() + list.len() > 97 { "\n    " } else { "" };
    format!("{doc}{start}({wrap}{list});\n")
}

/// A Rust type, written without spaces, as C spells it.
fn c_type(rust: &str) -> String {
    let within = |outer: &str| rust.strip_prefix(outer)?.strip_prefix('<')?.strip_suffix('>');
    let pointer_to = |ty: String| if ty.ends_with('*') { ty + "*" } else { ty + " *" };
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
        ("u64", ..) => "uint64_t".into(),
        _ => format!("tadb_{}", rust.to_snake_case()),
    }
}

fn identifier(name: &str) -> String {
    let is_reserved = RESERVED.split_whitespace().any(|word| word == name);
    format!("{name}{}", if is_reserved { "_" } else { "" })
}

/// A field's sentence, and what its C type does not show.
fn describe(field: &Field) -> String {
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

fn comment(indent: &str, lines: &[&str]) -> String {
    if lines.is_empty() {
        return String::new();
    }
    let lines: Vec<_> = lines.iter().map(|line| line.trim()).collect();
    // A pattern of paths would open or close a comment.
    let text = lines.join(&format!("\n{indent} * ")).replace("/*", "/ *").replace("*/", "* /");
    format!("{indent}/** {text} */\n")
}

#[test]
fn a_key_that_c_reserves_gets_an_underscore() {
    assert_eq!(["class", "far", "range"].map(identifier), ["class_", "far_", "range"]);
}
