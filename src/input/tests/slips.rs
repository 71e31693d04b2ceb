//! A slip gives the game that was meant, or an error.

use super::*;

const KING_LINE: &str = "king:K:KisO2:king:e1";

#[test]
fn a_remark_changes_nothing() {
    for remark in [
        " // O2 = castling",
        " # see: rule 2: part 1: line 3: end",
        " //was stalemate=loss",
        "  #royal=1 ranks=10",
        "\t// 8",
        " // was: queen:Q:QN:queen:d1",
        " // name:ID:move:image:squares",
    ] {
        let remarked: String = CHESS.lines().map(|line| format!("{line}{remark}\n")).collect();
        assert_means(&remarked, CHESS);
    }
    for (line, plain) in [
        ("stalemate=draw // as usual", ""),
        ("symmetry=mirror // default", ""),
        ("promoZone= // the usual", ""),
        ("darkShade= #BB9933 # wood", "darkShade=#BB9933"),
        ("captureMatrix=. ! // pawns spare pawns", "captureMatrix=.!"),
    ] {
        assert_means(&format!("{line}\n{CHESS}"), &format!("{plain}\n{CHESS}"));
    }
}

#[test]
fn the_symbols_of_a_table_and_a_name_are_no_remark() {
    assert_means(&format!("{CHESS}morph=. # . # // wins"), &format!("{CHESS}morph=.#.#"));
    assert_eq!(variant("king #2:K:K:king:e1 # royal").types[0].name, "king #2");
}

#[test]
fn a_list_names_each_of_its_types() {
    for list in ["5,6", "5, 6", "5 6", "Q,6", "QK"] {
        assert_means(&format!("royal={list}\n{CHESS}"), &format!("royal=5\nroyal=6\n{CHESS}"));
    }
    let freeze = chess_with("spell=freeze\ntrackPieces=2,4").freeze.unwrap();
    assert_eq!(freeze.casters, [kind(2), kind(4)].into());
}

#[test]
fn a_parameter_that_would_be_lost_is_an_error() {
    for (line, code) in [
        ("Here is the rule stalemate=win", "buried-parameter"),
        ("moveLimit=1,000", "text-after-number"),
        ("promoZone=2 or 3", "text-after-number"),
        ("stalemate win", "lost-equals"),
        ("stalemate win // as in shogi", "lost-equals"),
        ("promoZone 3 ranks", "lost-equals"),
        ("royal: queen, king", "lost-equals"),
        ("iron queen, rook", "lost-equals"),
        ("stalemat win", "lost-equals"),
        ("promozon: 3", "lost-equals"),
        ("Stalemate win", "lost-equals"),
        ("Goal: king: *8", "lost-equals"),
        ("Confine king: d1-f3", "lost-equals"),
        ("confine king d1-f3", "lost-equals"),
        ("stalemate is win", "lost-equals"),
        ("stalemate -> win", "lost-equals"),
        ("promoZone\n=3", "lost-equals"),
        ("Castling=No", "unknown-parameter"),
        ("Promotion zone=3", "unknown-parameter"),
        ("captureMatrix=.....! // Q", "unclear-line"),
        ("captureMatrix=.....!\n..Q", "wrapped-line"),
        ("confine=king: d1-f2\nd3-f3", "wrapped-line"),
        ("gate=Q", "idle-extension"),
        ("succession=Q", "idle-extension"),
        ("trackPieces=2", "idle-extension"),
        ("swap=bishop: rook", "idle-extension"),
        ("move=knight: W: *1: *8", "idle-extension"),
        ("mustCapture=yes", "bad-number"),
        ("stalemat=win", "unknown-parameter"),
        ("\u{1b}[32mstalemate=win", "unknown-parameter"),
        ("doubleMove=1 // twice", "unknown-parameter"),
        ("stalemate=drawn", "unknown-value"),
        ("symmetry=rotated", "unknown-value"),
        ("ranks=10", "repeated-parameter"),
        ("captureMatrix=/.14!", "table-size"),
        ("captureMatrix=/.12!\n.!.!", "wrapped-line"),
        ("spell=freeze", "no-caster"),
        ("spellZone=W", "idle-extension"),
        ("burnZone=W", "idle-extension"),
        ("shuffle=RNBQKBNR", "shuffled-twice"),
        ("shuffle=qr", "unknown-id"),
        ("promoOffset=6", "past-last-type"),
    ] {
        let text = format!("{line}\n{CHESS}");
        assert_eq!(errors(&text).first().map(|error| error.0), Some(code), "{line}");
    }
}

#[test]
fn a_piece_that_would_be_lost_or_changed_is_an_error() {
    for (old, new, code) in [
        ("a2-h2", "h2-a2", "backwards-range"),
        ("QRBN", "qrbn", "unknown-id"),
        ("QRBN", "QRBn", "unknown-id"),
        ("QRBN", "X", "unknown-id"),
        ("QRBN", "Q/R/B/N", "idle-extension"),
        ("QRBN", "QR-BN", "empty-list"),
        ("QRBN", "QRBN0", "bad-number"),
        ("QRBN", "Q, R,\nB, N", "wrapped-line"),
        ("QRBN", "QR\nBN", "wrapped-line"),
        ("a2-h2", "a2-h2\nmorph=Q # Q", "unclear-line"),
        ("a2-h2", "a2-h2,a7-h7", "overwritten-square"),
        (":e1", ":e1,e8", "overwritten-square"),
        ("king:e1", "e1:", "royal-by-default"),
        (":e1", ":e1\nhole:::::d4", "misplaced-field"),
        ("knight:b1,g1", "b1:g1", "misplaced-field"),
        ("fceF:pawn", ":fceF", "misplaced-field"),
        ("king:K:KisO2:king:e1", "king/K/KisO2/king/e1", "lost-colon"),
        ("queen:Q", "#queen:Q", "commented-piece"),
        ("b1,g1", "b1,\ng1", "wrapped-line"),
        ("b1,g1", "b1\ng1", "wrapped-line"),
        ("b1,g1", "b1,g1,,c6,f6", "unlisted-copy"),
        ("a1,h1", "a1,h1,,a8", "unlisted-copy"),
        (":e1", ":e1,,e6", "unlisted-copy"),
        (":e1", ":e1 (O2 = castling)", "bad-square"),
        (":e1", ":e1//O2=castling", "bad-square"),
        (":e1", ":e1\nranks=10", "repeated-parameter"),
        (":e1", ":e1\nsymmetry=rotate", "late-parameter"),
        (":e1", ":e1\narchbishop:A:BN:cardinal:", "royal-by-default"),
        (":e1", ":e1\nhole::::a1", "piece-on-hole"),
        (":e1", ":e1\nmorph=!/\"4/!!!..!!", "table-size"),
        ("bishop:B:B", "bishp:B:", "no-default-move"),
        ("knight:N:", "royal=K\nknight::", "shared-id"),
        (KING_LINE, "king:K:WfkR:king:e1\nmorph=!/\"4", "barred-move"),
        (KING_LINE, "king:K:WH:king:e1\nmorph=!/\"4/!!!...!!/\"2", "barred-move"),
    ] {
        let text = CHESS.replacen(old, new, 1);
        assert_eq!(errors(&text).first().map(|error| error.0), Some(code), "{new}");
    }
}

#[test]
fn an_odd_game_that_is_played_as_written_builds() {
    for (old, new) in [
        ("QRBN", "QRBNA"),
        ("a2-h2", "a2-h2,,e5"),
        ("b1,g1", "b1,g1,,b8,g8"),
        ("b1,g1", "b1,g1,a2"),
        ("queen:Q:Q", "statue:Q:"),
        (KING_LINE, "king:K:WfkR':king:e1\nmorph=!/\"4"),
    ] {
        assert_eq!(errors(&CHESS.replacen(old, new, 1)), [], "{new}");
    }
}

#[test]
fn help_gives_the_move_that_was_meant() {
    let text = |moves: &str| format!("piece:X:{moves}:rook:d4\n{KING}");
    let help = |moves: &str| {
        let findings = load(text(moves).as_bytes(), None).reading.diagnostics;
        findings.into_iter().find_map(|finding| finding.help).unwrap()
    };
    assert!(help("rlbK").ends_with("write `sbWbF`"));
    assert_eq!(help("t[FR]"), "write `[F?R]`");
    assert!(variant(&text("[K-aK]")).undefined[0].help("").contains("write `aK`"));
}

#[test]
fn utf_16_without_a_mark_is_refused_by_name() {
    let bytes: Vec<u8> = CHESS.encode_utf16().flat_map(u16::to_le_bytes).collect();
    assert!(load(&bytes, None).reading.diagnostics[0].message.contains("UTF-16"));
}

#[test]
fn an_entry_beside_a_diagrams_element_is_an_error() {
    for text in [element(CHESS) + "\nstalemate=win", format!("<p>royal=5</p>{}", element(CHESS))] {
        assert_eq!(errors(&text).first().map(|error| error.0), Some("outside-listing"), "{text}");
    }
}
