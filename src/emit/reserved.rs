//! Words that a piece label must not spell. GAME Code may run a value that spells an operator,
//! and under `betza.txt` each label also names a function.

use std::collections::HashSet;
use std::sync::LazyLock;

/// Operators, commands and keywords. The site's full list is not known, so this one is generous.
const GAME_CODE: &str = "\
    abs add aggregate alias all allequal allfalse allmoves allow alltrue and andsum any anyfalse \
    anytrue append array ask askpromote assoc ban behind bitand bitnot bitor bitxor break \
    calcset capture captured capturedpieces captures case change char chars check checkahop checkaleap \
    checkaride checkatwostep checkgrasshop checkhop checkleap checklongleap checkmaxsteps \
    checknsteps checkpath checkride checktwostep chr clear cmp color commands cond const continue \
    continuemove convert copy copyflag copyfn count dec def default delete deletions dest die \
    diff dir direction distance div do drawn drop drops dump echo elem else elseif empty endif \
    endsub endswitch eq equal eval even exit explode extendmove false fencode file filename \
    filter findpiece first flag flip flipcase fn fnmatch for foreach freedrops ge gosub goto \
    gray greater groupsets gt hamming hasalnum hasalpha hasdigit haslower hasupper identical if \
    implode in inc include insight int intersection isalnum isalpha isarray isconst isdigit \
    isfunc islower isset issub isupper join keys label lambda last lastfile lastrank le leaps \
    leftstr legalmoves less list literal local logleap logride loop lost lower lt map match max \
    maxmln maxmove merge mergeall min minus mln mod move moved movenum moves mult my nand ne neg \
    neq next nolower none nonetrue nor not noupper null odd old onboard onebit only onlyif \
    onlylower onlyupper or ord origin orsum pass path piececount pieceimg pieces plus pop pow \
    print printr promotions push rand random range rank rankname ray realname recolor redomove \
    regmatch remind remove replace resetconst resign restore return reverse revlink rewritemove \
    ride rightstr rotate rules samecase say scopes self set setconst setelem setflag setglobal \
    setjsvar setlegal setsystem shift shuffle sign skip slice slope sort space spaces sqrt \
    starpath static status store str string strlen strstr sub substr suicides sum swap switch \
    system target thismove tolower toupper trim true turn type unequal unique unless unset unsetflag \
    until upper values var verify what where while won ws xor";

/// The names that `betza.txt` and `shuffle.txt` are known or recalled to use.
const INCLUDES: &str = "\
    badzone baring blackshaded blackshuffle broyal checkrule conversion counterstrike cursqr \
    desti destsqr dropped dropsqr ep eps epsqrs extinction freedrop gameend genall genmoves \
    gotmove hand handlemove hit iron iso legdefs legindex locustsqr morphers morphs nextleg ori \
    orisqr parsemove partners promo promotab promotables protected pseudo repeats resetpieces \
    rulemoves shaded shuffleset shufflesetup shufflespecs staledraw startsqr suicide supply \
    symmetrized task togo unload wroyal zonal";

/// Whether the language has this word, in whatever letter case.
pub fn is_built_in(word: &str) -> bool {
    static WORDS: LazyLock<HashSet<&str>> = LazyLock::new(|| GAME_CODE.split(' ').collect());
    WORDS.contains(&*word.to_ascii_lowercase())
}

/// Whether the word is taken as a label, in whatever letter case.
pub fn is_reserved(word: &str) -> bool {
    let is_included = || INCLUDES.split(' ').any(|name| name.eq_ignore_ascii_case(word));
    word.len() > 1 && (is_built_in(word) || is_included())
}
