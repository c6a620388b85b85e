//! Generates the window's types from the desk's own.

use std::collections::BTreeMap;
use std::path::Path;
use std::{env, fs};

use ts_rs::{Config, TS, TypeVisitor};

const FILE: &str = "../../../ui/src/desk.generated.ts";
const HEAD: &str = "// Generated from the desk crate. To refresh it, run its tests with UPDATE_TYPES=1.\n";

#[derive(Default)]
pub(crate) struct TypeScript {
    config: Config,
    declarations: BTreeMap<String, String>,
    requests: Vec<String>,
}

impl TypeVisitor for TypeScript {
    fn visit<T: TS + 'static + ?Sized>(&mut self) {
        T::visit_generics(self);
        if T::output_path().is_none() {
            return;
        }
        let declaration = format!("{}export {}\n", T::docs().unwrap_or_default(), T::decl(&self.config));
        match self.declarations.insert(T::ident(&self.config), declaration.clone()) {
            Some(earlier) => assert_eq!(earlier, declaration, "two types share a name"),
            None => T::visit_dependencies(self),
        }
    }
}

impl TypeScript {
    pub fn name<T: TS + 'static>(&mut self) -> String {
        self.visit::<T>();
        T::name(&self.config)
    }

    pub fn request<Answer: TS + 'static>(&mut self, name: &str, given: Vec<(&str, String)>) {
        let given: Vec<_> = given
            .iter()
            .map(|(name, kind)| format!("{}{}: {kind}", camel(name), if kind.ends_with("| null") { "?" } else { "" }))
            .collect();
        let given =
            if given.is_empty() { "Record<string, never>".into() } else { format!("{{ {} }}", given.join(", ")) };
        let answer = self.name::<Answer>();
        self.requests.push(format!("  {}: [{given}, {answer}];\n", camel(name)));
    }
}

fn camel(name: &str) -> String {
    let mut words = name.split('_').map(|word| word.split_at(1));
    let first = words.next().map(|(initial, rest)| initial.to_lowercase() + rest);
    first.into_iter().chain(words.map(|(initial, rest)| initial.to_uppercase() + rest)).collect()
}

#[test]
fn the_windows_types_are_current() {
    let mut script = TypeScript::default();
    script.visit::<crate::Event>();
    script.visit::<crate::failure::Told>();
    crate::requests::signatures(&mut script);
    let declarations = script.declarations.into_values().collect::<Vec<_>>().join("\n");
    let requests = script.requests.concat();
    let generated = format!(
        "{HEAD}\n/** By name: what is given, and what is answered. */\nexport type Requests = {{\n{requests}}};\n\n{declarations}"
    );
    let generated: String = generated.lines().flat_map(|line| [line.trim_end(), "\n"]).collect();

    let file = Path::new(env!("CARGO_MANIFEST_DIR")).join(FILE);
    if env::var_os("UPDATE_TYPES").is_some() {
        fs::write(&file, &generated).unwrap();
    }
    let committed = fs::read_to_string(file).unwrap().replace("\r\n", "\n");
    assert!(committed == generated, "desk.generated.ts is out of date: run this test with UPDATE_TYPES=1");
}
