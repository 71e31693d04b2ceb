//! A value for each square of the board.

use std::ops::Range;

use serde::{Serialize, Serializer};

/// The values in the order of `Board::index`. Most tables repeat one value over whole ranks, so
/// each stretch of equal values is kept once, and costs the same on a board of any size.
#[derive(Clone, Debug, PartialEq, Eq, Hash)]
pub struct SquareTable<T> {
    /// The index past each stretch, and its value. Neighbours differ.
    stretches: Vec<(usize, T)>,
}

impl<T: Copy + PartialEq> SquareTable<T> {
    pub fn get(&self, index: usize) -> T {
        self.stretches[self.stretches.partition_point(|&(end, _)| end <= index)].1
    }

    pub fn stretches(&self) -> impl Iterator<Item = (Range<usize>, T)> {
        let mut start = 0;
        self.stretches
            .iter()
            .map(move |&(end, value)| (std::mem::replace(&mut start, end)..end, value))
    }

    /// The value of each stretch that has one of these indices.
    pub fn values_in(&self, indices: Range<usize>) -> impl Iterator<Item = T> {
        let first = self.stretches.partition_point(|&(end, _)| end <= indices.start);
        let last = self.stretches.partition_point(|&(end, _)| end < indices.end);
        self.stretches[first..=last].iter().map(|&(_, value)| value)
    }

    /// The value of each stretch.
    pub fn values(&self) -> impl Iterator<Item = T> {
        self.stretches.iter().map(|&(_, value)| value)
    }

    pub fn map<U: PartialEq>(&self, mut change: impl FnMut(T) -> U) -> SquareTable<U> {
        self.stretches().map(|(indices, value)| (change(value), indices.len())).collect()
    }
}

/// From each value and the number of squares in a row that have it.
impl<T: PartialEq> FromIterator<(T, usize)> for SquareTable<T> {
    fn from_iter<I: IntoIterator<Item = (T, usize)>>(counted: I) -> Self {
        let (mut stretches, mut end): (Vec<(usize, T)>, _) = (Vec::new(), 0);
        for (value, count) in counted.into_iter().filter(|&(_, count)| count > 0) {
            end += count;
            stretches.pop_if(|(_, last)| *last == value);
            stretches.push((end, value));
        }
        SquareTable { stretches }
    }
}

/// As a list with an entry for every square.
impl<T: Copy + PartialEq + Serialize> Serialize for SquareTable<T> {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let each = |(indices, value): (Range<usize>, T)| indices.map(move |_| value);
        serializer.collect_seq(self.stretches().flat_map(each))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    fn table(text: &str) -> SquareTable<char> {
        text.chars().map(|value| (value, 1)).collect()
    }

    #[test]
    fn it_reads_like_a_list_of_all_the_values() {
        let text = "aabccca";
        assert_eq!((0..text.len()).map(|at| table(text).get(at)).collect::<String>(), text);
        assert_eq!(serde_json::to_string(&table("aab")).unwrap(), r#"["a","a","b"]"#);
        for start in 0..text.len() {
            for end in start + 1..=text.len() {
                let mut expected: Vec<_> = text[start..end].chars().collect();
                expected.dedup();
                assert_eq!(table(text).values_in(start..end).collect::<Vec<_>>(), expected);
            }
        }
    }

    #[test]
    fn tables_with_the_same_values_are_equal_however_they_were_made() {
        let counted: SquareTable<char> =
            [('a', 1), ('x', 0), ('a', 2), ('b', 1)].into_iter().collect();
        assert_eq!(counted, table("aaab"));
        assert_eq!(table("aAab").map(|value| value.to_ascii_lowercase()), counted);
    }
}
