//! Sets of variables that are small when sparse and fast when dense.

use std::cmp::Ordering;

/// The non-zero words of a bit set, each with its position, in ascending order.
#[derive(Debug, Clone, Default, PartialEq, Eq, Hash)]
pub(crate) struct VariableSet(Vec<(u32, u64)>);

impl VariableSet {
    pub(crate) fn is_empty(&self) -> bool {
        self.0.is_empty()
    }

    /// What copying the set costs.
    pub(crate) fn words(&self) -> usize {
        self.0.len()
    }

    pub(crate) fn contains(&self, variable: u32) -> bool {
        self.word(variable / 64) & (1 << (variable % 64)) != 0
    }

    pub(crate) fn insert(&mut self, variable: u32) {
        let (position, bit) = (variable / 64, 1 << (variable % 64));
        match self.find(position) {
            Ok(index) => self.0[index].1 |= bit,
            Err(index) => self.0.insert(index, (position, bit)),
        }
    }

    pub(crate) fn includes(&self, other: &Self) -> bool {
        other.0.iter().all(|&(position, bits)| bits & !self.word(position) == 0)
    }

    pub(crate) fn intersects(&self, other: &Self) -> bool {
        let (small, large) =
            if self.words() < other.words() { (self, other) } else { (other, self) };
        small.0.iter().any(|&(position, bits)| bits & large.word(position) != 0)
    }

    pub(crate) fn union(&self, other: &Self) -> Self {
        let mut words = Vec::with_capacity(self.words().max(other.words()));
        let (mut left, mut right) = (self.0.as_slice(), other.0.as_slice());
        while let (Some(&a), Some(&b)) = (left.first(), right.first()) {
            let order = a.0.cmp(&b.0);
            words.push(match order {
                Ordering::Less => a,
                Ordering::Equal => (a.0, a.1 | b.1),
                Ordering::Greater => b,
            });
            left = &left[usize::from(order.is_le())..];
            right = &right[usize::from(order.is_ge())..];
        }
        words.extend(left.iter().chain(right));
        Self(words)
    }

    pub(crate) fn intersection(&self, other: &Self) -> Self {
        self.masked(|position| other.word(position))
    }

    pub(crate) fn difference(&self, other: &Self) -> Self {
        self.masked(|position| !other.word(position))
    }

    /// The members in ascending order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = u32> {
        self.0.iter().flat_map(|&(position, mut bits)| {
            (0..bits.count_ones()).map(move |_| {
                let lowest = bits.trailing_zeros();
                bits &= bits - 1;
                position * 64 + lowest
            })
        })
    }

    fn masked(&self, mask: impl Fn(u32) -> u64) -> Self {
        let words = self.0.iter().map(|&(position, bits)| (position, bits & mask(position)));
        Self(words.filter(|&(_, bits)| bits != 0).collect())
    }

    fn word(&self, position: u32) -> u64 {
        self.find(position).map_or(0, |index| self.0[index].1)
    }

    fn find(&self, position: u32) -> Result<usize, usize> {
        match self.0.get(position as usize) {
            // In a dense set every word sits at its own position.
            Some(word) if word.0 == position => Ok(position as usize),
            _ => self.0.binary_search_by_key(&position, |word| word.0),
        }
    }
}

impl FromIterator<u32> for VariableSet {
    fn from_iter<I: IntoIterator<Item = u32>>(variables: I) -> Self {
        let mut set = Self::default();
        variables.into_iter().for_each(|variable| set.insert(variable));
        set
    }
}
