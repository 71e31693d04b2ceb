//! Every command, operator, system variable and syntax form that runs here, with its mark.

use std::collections::HashSet;
use std::sync::LazyLock;

/// How well we know what the site does.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Mark {
    /// A published source shows it in this form.
    Attested,
    /// Believed, but no source shows the exact form.
    Recalled,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub struct Construct {
    /// Unique: `elem` is an operator, `push;` a command, `$maxmln` a system variable.
    pub name: &'static str,
    pub mark: Mark,
}

macro_rules! table {
    ($($(#[$doc:meta])* $kind:ident($suffix:literal) { $($mark:ident: $($variant:ident $word:literal),+;)+ })+) => {$(
        $(#[$doc])*
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $kind { $($($variant),+),+ }

        impl Word for $kind {
            const ALL: &[Self] = &[$($(Self::$variant),+),+];

            fn word(self) -> &'static str {
                match self { $($(Self::$variant => $word),+),+ }
            }

            fn named(word: &str) -> Option<Self> {
                match word { $($($word => Some(Self::$variant),)+)+ _ => None }
            }

            fn construct(self) -> Construct {
                match self {
                    $($(Self::$variant => Construct { name: concat!($word, $suffix), mark: Mark::$mark }),+),+
                }
            }
        }
    )+};
}

/// A row of the table.
pub trait Word: Copy + 'static {
    const ALL: &[Self];
    fn word(self) -> &'static str;
    fn named(word: &str) -> Option<Self>;
    fn construct(self) -> Construct;
}

table! {
    /// The first word of a statement.
    Command(";") {
        Attested: Set "set", SetElem "setelem", Push "push", My "my", If "if", EndIf "endif", Do "do", Loop "loop",
            ForEach "foreach", For "for", Sub "sub", EndSub "endsub", GoSub "gosub", Def "def", Include "include",
            Eval "eval", SetSystem "setsystem", Ban "ban", Allow "allow", Say "say", Print "print", Add "add",
            Empty "empty", Capture "capture", SetFlag "setflag", SetLegal "setlegal";
        Recalled: ElseIf "elseif", Else "else", Next "next", Break "break", Continue "continue", Return "return",
            Verify "verify", Switch "switch", Case "case", Default "default", EndSwitch "endswitch", Unset "unset",
            Die "die", Echo "echo", Move "move", Swap "swap", UnsetFlag "unsetflag", SetConst "setconst",
            Store "store", Restore "restore", AskPromote "askpromote", Won "won", Lost "lost", Drawn "drawn",
            Resign "resign";
    }
    Operator("") {
        Attested: Add "+", Subtract "-", Multiply "*", Divide "/", BitAnd "&", ShiftLeft "<<", Equal "==",
            Unequal "!=", Not "not", And "and", Or "or", OnlyIf "onlyif", Cond "cond", Join "join", Chr "chr",
            Explode "explode", Array "array", Fn "fn", Sub "sub", Space "space", Empty "empty", OnBoard "onboard",
            Where "where", Spaces "spaces", FindPiece "findpiece", Capture "capture", ThisMove "thismove",
            Origin "origin", Dest "dest", Moved "moved", Old "old", Mln "mln";
        Recalled: Remainder "%", Mod "mod", Abs "abs", Sign "sign", Neg "neg", Inc "inc", Dec "dec", Min "min",
            Max "max", BitOr "|", BitXor "^", ShiftRight ">>", Less "<", AtMost "<=", Greater ">", AtLeast ">=",
            Identical "===", NotIdentical "!==", Xor "xor", Trim "trim", StrLen "strlen", SubStr "substr",
            ToUpper "toupper", ToLower "tolower", FlipCase "flipcase", IsUpper "isupper", IsLower "islower",
            Count "count", Elem "elem", Range "range", Assoc "assoc", Keys "keys", Values "values",
            Reverse "reverse", Unique "unique", Merge "merge", Diff "diff", Slice "slice", Match "match",
            Var "var", IsSet "isset", File "file", Rank "rank", FileName "filename", RankName "rankname",
            LastFile "lastfile", LastRank "lastrank", OnlyUpper "onlyupper", OnlyLower "onlylower",
            FenCode "fencode", Flag "flag", Const "const", IsConst "isconst", Rand "rand";
    }
    /// Read as `$name`, and written with `setsystem name`.
    System("") {
        Attested: MaxMove "$maxmove", Pieces "$pieces", Origin "$origin", Dest "$dest", MaxMln "$maxmln";
        Recalled: Moved "$moved", Old "$old", Dir "$dir", StarPath "$starpath";
    }
    /// A way of writing something, or a further form of a command.
    Syntax("") {
        Attested: Variable "#name", Parameter "#0", WriteElement "set a.key", ArrayLiteral "(array)",
            Quotes "\"string\"", Comment "// comment", Bracketed "(expression)", BareCall "call without gosub";
        Recalled: ReadElement "#a.key", WriteDeep "set a.b.c", Interpolation "{#name}", ReadConstant "@name",
            ReadFlag "?name", ComputedVariable "computed variable name", ComputedSub "computed subroutine name",
            ComputedFunction "computed function name", PushExpression "push with an expression",
            ForExpression "for over an expression", ForKeys "for (key value)", DoUntil "do until",
            BareDo "do without a test", LoopTest "loop with a test", MatchList "match with a list",
            ReturnFromField "return from Post-Move", Redefinition "subroutine defined twice",
            LegalString "setlegal with a string", QuotedOperator "quoted operator",
            QuotedSemicolon "semicolon in quotes", QuotedSlashes "slashes in quotes",
            CommentInArray "comment in an array", CommentPunctuation "punctuation in a comment",
            OtherTerminator "colon and semicolon exchanged";
    }
}

/// Operators of the site that run in the lenient mode only. As bare words they would not be strings there.
const OTHER_OPERATORS: &str = "aggregate alias alltrue anytrue captured char checkahop checkaleap checkaride \
    checkatwostep checkhop checkleap checkride equal eval filter lambda list mergeall movenum nand nor piececount \
    pop ray realname remove strstr system turn unless ws";

/// Whether the site would apply this word in an expression.
pub fn is_operator(word: &str) -> bool {
    static OPERATORS: LazyLock<HashSet<&str>> = LazyLock::new(|| {
        Operator::ALL.iter().map(|op| op.word()).chain(OTHER_OPERATORS.split(' ')).collect()
    });
    word.len() < 16
        && !word.ends_with(|last: char| last.is_ascii_digit())
        && OPERATORS.contains(word)
}

/// Every word to which the language gives a meaning.
#[cfg(test)]
pub fn words() -> impl Iterator<Item = &'static str> {
    let commands = Command::ALL.iter().map(|command| command.word());
    let operators = Operator::ALL.iter().map(|operator| operator.word());
    commands.chain(operators).chain(OTHER_OPERATORS.split(' '))
}

impl Command {
    /// Whether it ends the game.
    pub fn is_result(self) -> bool {
        matches!(self, Command::Won | Command::Lost | Command::Drawn | Command::Resign)
    }
}

impl Operator {
    /// The number of operands; `None` if it takes all that stand to its right.
    pub fn operands(self) -> Option<usize> {
        use Operator::*;
        Some(match self {
            Array | Assoc | Sub | Fn => return None,
            Spaces | Capture | ThisMove | Origin | Dest | Moved | Old | LastFile | LastRank
            | OnlyUpper | OnlyLower | FenCode | Mln => 0,
            Not | OnlyIf | Chr | Space | Empty | OnBoard | Abs | Sign | Neg | Inc | Dec | Trim
            | StrLen | ToUpper | ToLower | FlipCase | IsUpper | IsLower | Count | Keys | Values
            | Reverse | Unique | Var | IsSet | File | Rank | FileName | RankName | Flag | Const
            | IsConst => 1,
            Add | Subtract | Multiply | Divide | BitAnd | ShiftLeft | Equal | Unequal | And
            | Or | Join | Explode | FindPiece | Remainder | Mod | Min | Max | BitOr | BitXor
            | ShiftRight | Less | AtMost | Greater | AtLeast | Identical | NotIdentical | Xor
            | Elem | Range | Merge | Diff | Match | Rand => 2,
            Cond | Where | SubStr | Slice => 3,
        })
    }
}
