//! Invents a variant: a near-orthodox one on a small board, to which rare rules are then added.

use super::dice::Dice;
use super::draft::{Draft, PieceLine};
use super::{named, rare_rules, terms};
use crate::diagram::parameter;

const OFFICERS: [(&str, &str); 5] =
    [("rook", "R"), ("knight", "N"), ("bishop", "B"), ("queen", "Q"), ("camel", "CA")];

pub struct Inventor<'d> {
    pub dice: &'d mut Dice,
    pub draft: Draft,
    pub files: usize,
    pub ranks: usize,
    /// The rank that the officers start on, from 0. Under `autoGate` there is one behind it.
    pub back_rank: usize,
}

/// The draft need not be a sound definition.
pub fn invent(dice: &mut Dice, rare_rules: usize) -> Draft {
    let back_rank = usize::from(dice.percent(2 * rare_rules));
    let (files, ranks) = (dice.number(4..=7), dice.number(5..=7) + back_rank);
    let mut inventor = Inventor { dice, draft: Draft::default(), files, ranks, back_rank };
    inventor.set_up();
    inventor.set_ordinary_rules();
    for _ in 0..rare_rules {
        rare_rules::add_one(&mut inventor);
    }
    for _ in 0..rare_rules.div_ceil(3) {
        named::add_one(&mut inventor);
    }
    inventor.finish()
}

impl Inventor<'_> {
    fn set_up(&mut self) {
        let symmetry = self.dice.word("mirror mirror mirror rotate rotate none");
        self.draft.frame = vec![
            format!("files={}", self.files),
            format!("ranks={}", self.ranks),
            format!("symmetry={symmetry}"),
        ];
        let count = self.dice.number(2..=4);
        for (name, id) in [("pawn", "P")].iter().chain(&OFFICERS[..count]).chain(&[("king", "K")]) {
            let (name, id, image) = (name.to_string(), id.to_string(), name.to_string());
            self.draft.pieces.push(PieceLine { name, id, image, ..PieceLine::default() });
        }
        let (king, back) = (count + 1, self.back_rank);
        self.draft.pieces[0].terms = terms::pawn(self.dice);
        for officer in 1..king {
            let count = *self.dice.one_of(&[1, 1, 2, 2, 3]);
            self.draft.pieces[officer].terms =
                (0..count).map(|_| terms::orthodox(self.dice)).collect();
        }
        self.draft.pieces[king].terms = vec![self.dice.word("K K K K K K W F KiN WN")];
        // A further move of these two may share a square with a double step, e.p. or castling.
        for piece in [0, king] {
            if self.dice.percent(25) {
                let term = self.dice.word("D cD mD fmR fmW2 sR mF eN ceW iD ifmnA ifnD");
                self.draft.pieces[piece].terms.push(term);
            }
        }
        let middle = self.files / 2 - usize::from(self.dice.percent(25));
        self.put(king, middle, back);
        let castles = self.dice.percent(50);
        if castles {
            let form = self.dice.word("isO2 isO2 isO2 isO1 irO2 ilO2 isO1isO2 isO3");
            self.draft.pieces[king].terms.push(form);
            self.put(1, 0, back);
            self.put(1, self.files - 1, back);
        }
        let pawns = self.dice.number(25..=90);
        for file in 0..self.files {
            if self.dice.percent(pawns) {
                self.put(0, file, back + 1);
            }
            if self.dice.percent(if castles { 35 } else { 65 }) {
                let officer = self.dice.number(1..=count);
                self.put(officer, file, back);
            }
        }
        if back > 0 {
            self.rule("autoGate=1".to_owned());
            for _ in 0..3 {
                let (officer, file) = (self.officer(), self.dice.number(0..=self.files - 1));
                self.put(officer, file, 0);
            }
        }
    }

    fn set_ordinary_rules(&mut self) {
        let zone = self.back_rank + self.dice.one_of(&[1, 1, 1, 2, 2, 0]);
        self.rule(format!("promoZone={zone}"));
        let choice: Vec<_> = (0..self.dice.number(1..=3)).map(|_| self.officer_id()).collect();
        let stay = if zone > 1 { self.dice.maybe(60, "!P,") } else { String::new() };
        self.rule(format!("promoChoice={stay}{}", choice.join(",")));
        for (chance, values) in [
            (30, "repetition=2 repetition=2 repetition=0 repetition=4"),
            (40, "moveLimit=4 moveLimit=8 moveLimit=15 moveLimit=0"),
            (10, "stalemate=win"),
        ] {
            if self.dice.percent(chance) {
                self.rule_of(values);
            }
        }
    }

    /// Without symmetry, Black gets White's army with some pieces left out.
    fn finish(mut self) -> Draft {
        if self.draft.frame.iter().any(|line| line == "symmetry=none") {
            for piece in self.draft.pieces.iter_mut().filter(|piece| piece.name != "hole") {
                let absent = if piece.name == "king" { 4 } else { 20 };
                let kept = piece.white.iter().filter(|_| !self.dice.percent(absent));
                let flip = |name: &String| {
                    let rank: usize = name[1..].parse().unwrap();
                    format!("{}{}", &name[..1], self.ranks + 1 - rank)
                };
                piece.black = kept.map(flip).collect();
            }
        }
        self.draft
    }

    /// Does nothing if the square is taken.
    pub fn put(&mut self, piece: usize, file: usize, rank: usize) {
        let name = square(file, rank);
        if !self.draft.pieces.iter().any(|piece| piece.white.contains(&name)) {
            self.draft.pieces[piece].white.push(name);
        }
    }

    /// On one of White's first two ranks.
    pub fn put_anywhere(&mut self, piece: usize) {
        let (file, rank) = (self.dice.number(0..=self.files - 1), self.dice.number(0..=1));
        self.put(piece, file, self.back_rank + rank);
    }

    /// It takes the place of an earlier line, unless the parameter's lines add up.
    pub fn rule(&mut self, line: String) {
        let name = |line: &str| line.split('=').next().unwrap_or_default().to_owned();
        if !parameter::adds_up(&name(&line)) {
            self.draft.rules.retain(|earlier| name(earlier) != name(&line));
        }
        self.draft.rules.push(line);
    }

    pub fn rule_of(&mut self, lines: &str) {
        let line = self.dice.word(lines);
        self.rule(line);
    }

    pub fn king(&self) -> usize {
        self.draft.pieces.iter().position(|piece| piece.name == "king").unwrap()
    }

    pub fn types(&self) -> usize {
        self.draft.pieces.iter().filter(|piece| piece.name != "hole").count()
    }

    pub fn officer(&mut self) -> usize {
        self.dice.number(1..=self.king() - 1)
    }

    /// Mostly an officer, but any type.
    pub fn piece(&mut self) -> usize {
        if self.dice.percent(45) { self.officer() } else { self.dice.number(0..=self.types() - 1) }
    }

    pub fn officer_id(&mut self) -> String {
        let officer = self.officer();
        self.draft.pieces[officer].id.clone()
    }

    pub fn id(&mut self) -> String {
        let piece = self.piece();
        self.draft.pieces[piece].id.clone()
    }
}

pub fn square(file: usize, rank: usize) -> String {
    format!("{}{}", char::from(b'a' + file as u8), rank + 1)
}
