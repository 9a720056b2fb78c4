//! Writes the modules that no LLVM would.

/// A code, then operands.
pub(crate) type Record = Vec<u64>;

pub(crate) const RET: u64 = 10;

/// A module with one variable, `v`, and then functions of type `void ()`, the first named `f`.
#[derive(Default)]
pub(crate) struct Sketch {
    /// After `void`, `void ()` and `ptr`.
    pub(crate) types: Vec<Record>,
    pub(crate) module_records: Vec<Record>,
    /// Variables after `v`, by the value number of the initializer.
    pub(crate) variables: Vec<u64>,
    pub(crate) constants: Vec<Record>,
    /// Writes what no record can, after the constants.
    pub(crate) raw_constants: Option<fn(&mut Bits)>,
    /// Each is one basic block.
    pub(crate) bodies: Vec<Vec<Record>>,
}

impl Sketch {
    pub(crate) fn write(&self) -> Vec<u8> {
        let mut bits = Bits(Vec::new());
        b"BC\xc0\xde".iter().for_each(|&byte| bits.fixed(byte.into(), 8));
        bits.block(8, |module| {
            module.records(&[vec![1, 2]]);
            module.records(&self.module_records);
            module.block(17, |types| {
                types.records(&[vec![2], vec![21, 0, 0], vec![25, 0]]);
                types.records(&self.types);
            });
            module.records(&[vec![7, 0, 1, 2, 2, 0, 0, 0, 0]]);
            for initializer in &self.variables {
                module.records(&[vec![7, 0, 0, 2, 2, initializer + 1, 0, 0, 0]]);
            }
            for position in 0..self.bodies.len() {
                let name_length = u64::from(position == 0);
                module.records(&[vec![8, 1, name_length, 1, 0, 0, 0, 0, 0, 0, 0]]);
            }
            module.block(11, |constants| {
                constants.records(&self.constants);
                self.raw_constants.inspect(|write| write(constants));
            });
            for body in &self.bodies {
                module.block(12, |function| {
                    function.records(&[vec![1, 1]]);
                    function.records(body);
                });
            }
        });
        bits.block(23, |strings| strings.blob(b"vf"));
        let byte =
            |bits: &[bool]| bits.iter().rev().fold(0, |byte, &bit| byte << 1 | u8::from(bit));
        bits.0.chunks(8).map(byte).collect()
    }
}

pub(crate) struct Bits(Vec<bool>);

impl Bits {
    pub(crate) const ID_WIDTH: u32 = 3;

    pub(crate) fn fixed(&mut self, value: u64, width: u32) {
        self.0.extend((0..width).map(|bit| value >> bit & 1 == 1));
    }

    pub(crate) fn vbr(&mut self, mut value: u64, width: u32) {
        loop {
            self.fixed(value, width - 1);
            value >>= width - 1;
            self.0.push(value != 0);
            if value == 0 {
                return;
            }
        }
    }

    pub(crate) fn zeros(&mut self, count: usize) {
        self.0.append(&mut vec![false; count]);
    }

    fn align(&mut self) {
        self.0.resize(self.0.len().next_multiple_of(32), false);
    }

    fn records(&mut self, records: &[Record]) {
        for record in records {
            self.fixed(3, Self::ID_WIDTH);
            self.vbr(record[0], 6);
            self.vbr(record.len() as u64 - 1, 6);
            record[1..].iter().for_each(|&operand| self.vbr(operand, 6));
        }
    }

    fn block(&mut self, id: u64, fill: impl FnOnce(&mut Self)) {
        let mut contents = Self(Vec::new());
        fill(&mut contents);
        contents.fixed(0, Self::ID_WIDTH);
        contents.align();
        let is_top_level = matches!(id, 8 | 23);
        self.fixed(1, if is_top_level { 2 } else { Self::ID_WIDTH });
        self.vbr(id, 8);
        self.vbr(Self::ID_WIDTH.into(), 4);
        self.align();
        self.fixed(contents.0.len() as u64 / 32, 32);
        self.0.append(&mut contents.0);
    }

    /// Defines the abbreviation of a literal 1 and a blob, and uses it.
    fn blob(&mut self, bytes: &[u8]) {
        for (value, width) in [(2, Self::ID_WIDTH), (2, 5), (1, 1), (1, 8), (0, 1), (5, 3)] {
            self.fixed(value, width);
        }
        self.fixed(4, Self::ID_WIDTH);
        self.vbr(bytes.len() as u64, 6);
        self.align();
        bytes.iter().for_each(|&byte| self.fixed(byte.into(), 8));
        self.align();
    }
}
