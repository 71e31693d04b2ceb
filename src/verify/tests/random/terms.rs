//! Random XBetza terms.

use super::dice::Dice;

const LEAPS: &str = "W W F F K D A N N H G C Z";
const SLIDES: &str = "R R B B Q NN DD AA R2 B2 Q2 W3 F3 N2";
const DIRECTIONS: &str = "f f b s v l r fs fh bh fl br ff fb hr hl";
const TURNS: &str = "_ f f f b s s fs fs l r fl bs q z fq fz";

/// Well-known forms, a family to a line.
const BENT: &str = "afsW afsF nN nA nD yafsF yafsW [F?fsR] [W?fsB] [F?fqR] [W?sR] [D?fsB] [N?fB] \
    [W-fB] afsafW asR asB2 (af)2W jR jB jD jA nH nZ nC";
const HOPPERS: &str = "mRcpR mBcpB pR pB gQ gR gB pyafB cpQ pafW pafK pasR mpafsW (paf)2R pafpafR \
    pNN paK dafuW dauW pafcK pafmR gafW pasiR";
const RARE: [&str; 14] = [
    "cafW cafK mcaK caK cabK cafmF mcafF cafcafW (caf)2mB cyafQ caibR caibQ [mcQ-bK] cacK cmasW \
     cafcR dacK dafW cabmN cadW caeF eafF",
    "udW udK ucR ucQ ucK udQ isudW udN cdumK afudQ cafuW cafuR afucW dafuW cauK [dD-bucW] ucasW \
     ducaK cabuK ueF",
    "xaN xaK xaW xafR [xN-N] xacK xaxaW xafmW xauW xacaW xaiR xaenF",
    "xK xW xN xR xF xQ mNxaxW axW",
    "I fI bI fI I",
    "U mU cU dU cdU kU eU iU imU ckU",
    "oR oB oN oW oK oQ oF ooR ooB ooN ooK ooQ oNN ooD mRcpoR goQ onD fceoF oonR oR3 jooR aoW cafoW",
    "oabK oafsW [oK-bK-Q] [B?foF-bF-sB] moasW oasF [mcQ-oK-bK] moafsF oaoaW coabK",
    "zB zR qN qK qW zF3 qF zN zQ mzB czR qK4 pzB (az)3F (aq)3W afs(afz)2W",
    "W* fmW* fW** fmF* R* fmnW* mK* ifmW* N* fmW**",
    "iifmnD iiN iiD iifW2 iiK iimR iicN iinA",
    "nR nQ nB nnD nnA nnH ifmnH inA inN nnN nK nW2 ceK eW eR eN meF meK ceQ eB nafW afnW nasR",
    "kN kQ mkR ckN ckQ kK mkB kpR ckK kafW akW kaK",
    "dW dK cdN mcdK dR dN cdQ mdF dpR cdK",
];

pub fn pawn(dice: &mut Dice) -> Vec<String> {
    let forms = "ifmnD,fmW,fceF ifmnD,fmW,fceF ifmnD,fmW,fceF ifmnD,fmW,fceF fmW,fcF fW \
        ifmnA,fmF,fceW fmW*,fceF ifmW2,fmW,fceF ifmnH,ifmnD,fmW,fceF iifmnD,fmW,fceF fsmW,fceF \
        ifmD,fmW,fcF fmnnD,fmW,fceF ifmW3,fmW,fceF";
    dice.word(forms).split(',').map(str::to_owned).collect()
}

/// A leap, a ride, a hop, or a lame or bent move.
pub fn orthodox(dice: &mut Dice) -> String {
    let atoms = match dice.number(0..=9) {
        0 => return dice.word(BENT),
        1 => return dice.word(HOPPERS),
        2..=6 => LEAPS,
        _ => SLIDES,
    };
    let initial = dice.maybe(8, "i");
    initial + &dice.maybe(25, DIRECTIONS) + &dice.maybe(25, "m c") + &dice.word(atoms)
}

/// A known form from any family, or one put together from modifiers.
pub fn rare(dice: &mut Dice) -> String {
    match dice.number(0..=9) {
        0..=5 => {
            let family = dice.one_of(&RARE);
            dice.maybe(8, "i ii f s v") + &dice.word(family)
        }
        6..=8 => composed(dice),
        _ => bracket(dice),
    }
}

fn composed(dice: &mut Dice) -> String {
    let mut text = dice.maybe(12, "i i ii") + &dice.maybe(40, DIRECTIONS);
    let later_legs = *dice.one_of(&[0, 0, 1, 1, 1, 2]);
    for _ in 0..later_legs {
        text += &dice.word("_ _ m c c mc p p mp d cd y g cy o mo x e uc ud n ck cp");
        text += "a";
        text += &(dice.word(TURNS) + &dice.maybe(8, "i"));
    }
    text += &dice.word("_ _ _ m c c d cd mcd e ce me k mk ck u uc ud x");
    text += &dice.maybe(30, "n nn j p g o oo z q");
    // Slides that may turn twice have too many paths for a quick game.
    let slides = later_legs < 2 && dice.percent(40);
    text + &dice.word(if slides { SLIDES } else { "W W F F K D N A" }) + &dice.maybe(4, "* **")
}

fn bracket(dice: &mut Dice) -> String {
    let atoms = "W F K D N R B R2";
    let mut text = format!("[{}{}", dice.word("_ _ f v c mc p d o x i n"), dice.word(atoms));
    for _ in 0..*dice.one_of(&[1, 1, 1, 2]) {
        text += &(dice.word("- ?") + &dice.word(TURNS));
        text += &(dice.maybe(35, "m c d u p e o n") + &dice.word(atoms));
    }
    text + "]"
}
