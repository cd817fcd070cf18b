/// Stands for no position.
pub const NONE: usize = usize::MAX;

pub fn repeated(value: usize, count: usize) -> Vec<usize> {
    let mut values = Vec::new();
    while values.len() < count {
        values.push(value);
    }
    values
}

#[derive(Clone, Copy)]
pub struct Entry {
    hash: u64,
    pub position: usize,
    /// How many entries have this hash, up to and with this one.
    pub count: usize,
    /// The number of the last one before it that has this hash.
    pub earlier: usize,
}

/// Finds positions by a hash. Those with one hash come back in the opposite order to that of `add`.
pub struct Index {
    /// For each hash, the number of its last entry.
    slots: Vec<usize>,
    /// The first stands for none.
    entries: Vec<Entry>,
}

impl Index {
    pub fn with_room_for(count: usize) -> Self {
        let mut index = Self {
            slots: repeated(0, 2 * count + 1),
            entries: Vec::new(),
        };
        index.entries.push(Entry {
            hash: 0,
            position: NONE,
            count: 0,
            earlier: 0,
        });
        index
    }

    pub fn entry(&self, number: usize) -> Entry {
        self.entries.as_slice()[number]
    }

    fn slot(&mut self, hash: u64) -> &mut usize {
        let (slots, entries) = (self.slots.as_mut_slice(), self.entries.as_slice());
        let mut at = hash as usize % slots.len();
        while slots[at] != 0 && entries[slots[at]].hash != hash {
            at = (at + 1) % slots.len();
        }
        &mut slots[at]
    }

    /// The last entry with this hash. Its position is `NONE` if there is none.
    pub fn find(&mut self, hash: u64) -> Entry {
        let number = *self.slot(hash);
        self.entry(number)
    }

    pub fn add(&mut self, hash: u64, position: usize) {
        let (earlier, count) = (*self.slot(hash), self.find(hash).count + 1);
        *self.slot(hash) = self.entries.len();
        self.entries.push(Entry {
            hash,
            position,
            count,
            earlier,
        });
    }

    /// Gives each position only once.
    pub fn take(&mut self, hash: u64) -> usize {
        let (number, last) = (*self.slot(hash), self.find(hash));
        // The slot stays in use, so that those behind it are still found.
        self.entries.as_mut_slice()[number] = Entry {
            hash,
            ..self.entry(last.earlier)
        };
        last.position
    }
}
