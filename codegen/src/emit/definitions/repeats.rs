//! Finds the lists and objects that JSON documents repeat, and writes each of them once.

use std::collections::{BTreeMap, HashMap};

/// Below this many bytes, a reference saves too little to be worth the reader's jump.
const SMALLEST_PART: usize = 200;
/// The most characters that a name takes from one key.
const LONGEST_WORD: usize = 40;

/// Indented JSON, in which a value may be `@name`.
pub(super) struct Factored {
    pub documents: Vec<String>,
    pub parts: BTreeMap<String, String>,
}

/// Each document has a line for each value, and no indent.
pub(super) fn factor<'a>(documents: impl Iterator<Item = &'a str>) -> Factored {
    let mut blocks = Blocks::default();
    let roots = Vec::from_iter(documents.map(|document| blocks.read(&mut document.lines())));
    let blocks = blocks.into_list();
    let mut writer = Writer {
        is_part: choose_parts(&blocks, &roots),
        names: vec![String::new(); blocks.len()],
        blocks: &blocks,
        keys: Vec::new(),
        namesakes: HashMap::new(),
        parts: BTreeMap::new(),
    };
    let mut documents = vec![String::new(); roots.len()];
    for (root, text) in roots.into_iter().zip(&mut documents) {
        writer.lines(root, 0, text);
    }
    Factored {
        documents,
        parts: writer.parts,
    }
}

/// The lines between two brackets.
type Block<'a> = Vec<Line<'a>>;

#[derive(Hash, PartialEq, Eq)]
struct Line<'a> {
    text: &'a str,
    /// If the text ends with an opening bracket: the number of the block after it, and the line that closes that.
    opens: Option<(usize, &'a str)>,
}

/// Equal blocks have one number, which is higher than that of any block inside them.
#[derive(Default)]
struct Blocks<'a>(HashMap<Block<'a>, usize>);

impl<'a> Blocks<'a> {
    fn read(&mut self, lines: &mut std::str::Lines<'a>) -> usize {
        self.read_to_bracket(lines).0
    }

    fn read_to_bracket(&mut self, lines: &mut std::str::Lines<'a>) -> (usize, &'a str) {
        let mut block = Block::new();
        let closing = loop {
            match lines.next().unwrap_or_default() {
                closing @ ("" | "}" | "}," | "]" | "],") => break closing,
                text => block.push(Line {
                    text,
                    opens: text
                        .ends_with(['{', '['])
                        .then(|| self.read_to_bracket(lines)),
                }),
            }
        };
        let next = self.0.len();
        (*self.0.entry(block).or_insert(next), closing)
    }

    fn into_list(self) -> Vec<Block<'a>> {
        let mut list = Vec::new();
        list.resize_with(self.0.len(), Block::new);
        for (block, number) in self.0 {
            list[number] = block;
        }
        list
    }
}

/// A block that only one part repeats stays inside that part.
fn choose_parts(blocks: &[Block], roots: &[usize]) -> Vec<bool> {
    let mut sizes = Vec::with_capacity(blocks.len());
    for block in blocks {
        let size = |line: &Line| line.text.len() + line.opens.map_or(0, |(inner, _)| sizes[inner]);
        sizes.push(block.iter().map(size).sum());
    }
    let (mut uses, mut is_part) = (vec![0; blocks.len()], vec![false; blocks.len()]);
    for root in roots {
        uses[*root] += 1;
    }
    for number in (0..blocks.len()).rev() {
        is_part[number] = uses[number] > 1 && sizes[number] >= SMALLEST_PART;
        let copies = if is_part[number] { 1 } else { uses[number] };
        for (inner, _) in blocks[number].iter().filter_map(|line| line.opens) {
            uses[inner] += copies;
        }
    }
    is_part
}

struct Writer<'a> {
    blocks: &'a [Block<'a>],
    is_part: Vec<bool>,
    /// Empty until the part is written.
    names: Vec<String>,
    /// The way to the block that is being written.
    keys: Vec<&'a str>,
    namesakes: HashMap<String, usize>,
    parts: BTreeMap<String, String>,
}

impl Writer<'_> {
    /// Schemas are deep, so a level's indent is one space.
    fn lines(&mut self, block: usize, depth: usize, out: &mut String) {
        let indent = " ".repeat(depth);
        for Line { text, opens } in &self.blocks[block] {
            let Some((inner, closing)) = *opens else {
                out.extend([&indent, *text, "\n"]);
                continue;
            };
            let (key, opening) = text.split_at(text.len() - 1);
            let (bracket, comma) = closing.split_at(1);
            self.keys.push(key);
            if self.is_part[inner] {
                self.write_part(inner, [opening, bracket]);
                out.extend([&indent, key, "@", &self.names[inner], comma, "\n"]);
            } else {
                out.extend([&indent, *text, "\n"]);
                self.lines(inner, depth + 1, out);
                out.extend([&indent, closing, "\n"]);
            }
            self.keys.pop();
        }
    }

    fn write_part(&mut self, block: usize, [opening, closing]: [&str; 2]) {
        if self.names[block].is_empty() {
            self.names[block] = self.new_name();
            let mut text = format!("{opening}\n");
            self.lines(block, 1, &mut text);
            self.parts.insert(self.names[block].clone(), text + closing);
        }
    }

    /// A name comes from the place and not from the content, so that an edit renames nothing.
    fn new_name(&mut self) -> String {
        let keys = self.keys.iter().rev().filter(|key| !key.is_empty());
        let telling = keys
            .enumerate()
            .filter(|(distance, key)| *distance == 0 || **key != "\"properties\": ");
        let word = |key: &str| {
            String::from_iter(
                key.chars()
                    .filter(|c| c.is_ascii_alphanumeric() || *c == '-')
                    .take(LONGEST_WORD),
            )
        };
        let mut words = Vec::from_iter(telling.take(2).map(|(_, key)| word(key)));
        words.reverse();
        let name = words.join(".");
        let count = self.namesakes.entry(name.clone()).or_default();
        *count += 1;
        match *count {
            1 if !name.is_empty() => name,
            count => format!("{name}_{count}"),
        }
    }
}
