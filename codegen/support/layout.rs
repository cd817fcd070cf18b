/// How a struct looks on the wire.
pub struct Layout {
    /// The name of each field. A whole resource then has `apiVersion`, `kind` and their two values.
    pub words: &'static [&'static str],
    /// The numbers of the fields that the input must have.
    pub required: &'static [usize],
    /// An open object has one field more than it has names for: the map of the rest.
    pub is_open: bool,
    pub is_resource: bool,
}

impl Layout {
    /// A map is an open object with no fields.
    pub const OF_MAP: &'static Self = &Self {
        words: &[],
        required: &[],
        is_open: true,
        is_resource: false,
    };

    /// The number of fields that have a name.
    #[inline]
    pub fn count(&self) -> usize {
        self.words.len() - 4 * self.is_resource as usize
    }

    /// The keys that the struct takes, with those of the header.
    #[inline]
    pub fn names(&self) -> &'static [&'static str] {
        match self.words {
            [names @ .., _, _] if self.is_resource => names,
            names => names,
        }
    }

    #[inline]
    pub fn find(&self, name: &str, next: usize) -> Option<usize> {
        position(self.names(), name, next)
    }

    pub fn requires(&self, index: usize) -> bool {
        let mut required = self.required;
        while let [first, others @ ..] = required {
            if *first == index {
                return true;
            }
            required = others;
        }
        false
    }

    /// The value of the header's key at this place.
    #[inline]
    pub fn header_value(&self, index: usize) -> &'static str {
        self.words[index + 2]
    }
}

/// The fields of a reused type that are a name which is written even when empty, or that lead to one.
pub struct Kept(pub &'static [(&'static str, Kept)]);

/// The place of a key among the names. The search starts at `next`, because the API server
/// writes fields in order.
#[inline]
pub fn position(names: &[&str], name: &str, next: usize) -> Option<usize> {
    let mut index = next;
    while index < names.len() {
        if is_same(names[index].as_bytes(), name.as_bytes()) {
            return Some(index);
        }
        index += 1;
    }
    index = 0;
    while index < next && index < names.len() {
        if is_same(names[index].as_bytes(), name.as_bytes()) {
            return Some(index);
        }
        index += 1;
    }
    None
}

/// Four words that may overlap cover most keys, which are too short to be worth a loop or `memcmp`.
#[inline]
pub fn is_same(own: &[u8], other: &[u8]) -> bool {
    let last = match own.len() {
        length if length != other.len() => return false,
        length @ 4..=16 => length - 4,
        _ => return own == other,
    };
    let word = |key: &[u8], start: usize| match key[if start < last { start } else { last }..] {
        [a, b, c, d, ..] => u32::from_ne_bytes([a, b, c, d]),
        _ => 0,
    };
    let difference = |start| word(own, start) ^ word(other, start);
    difference(0) | difference(4) | difference(8) | difference(last) == 0
}
