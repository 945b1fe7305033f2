//! What LaTeX's commands print.

use std::sync::LazyLock;

use foldhash::HashMap;

#[derive(Clone, Copy)]
pub(super) enum Command {
    /// A letter that is written without a space before the rest of its word: `Wroc\l aw`.
    Letter(&'static str),
    /// A letter or sign that keeps the space after it: `\beta decay`.
    Symbol(&'static str),
    /// A combining mark for the next letter.
    Accent(char),
    /// A font, size or decoration, which prints nothing itself.
    Style,
    /// A command whose argument is not part of the text.
    Aside,
    /// Two arguments that must not run together.
    Fraction,
    /// Two arguments that say the same.
    Alternatives,
    /// MathJax's `\unicode{x2013}`.
    CodePoint,
}

/// Stands for any operator: it is no word, and no phrase crosses it.
pub(super) const OPERATOR: &str = "*";

const GREEK: &str = "alpha=α beta=β gamma=γ delta=δ epsilon=ε zeta=ζ eta=η theta=θ iota=ι kappa=κ lambda=λ mu=μ nu=ν \
    xi=ξ omicron=ο pi=π rho=ρ sigma=σ tau=τ upsilon=υ phi=φ chi=χ psi=ψ omega=ω Gamma=Γ Delta=Δ Theta=Θ Lambda=Λ Xi=Ξ \
    Pi=Π Sigma=Σ Upsilon=Υ Phi=Φ Psi=Ψ Omega=Ω";
const SYMBOLS: &str = "ell=l hbar=ħ aleph=א AA=Å imath=i jmath=j micro=μ prime=' textquotesingle=' textquoteright=' \
    textendash=- textminus=- textemdash=— sharp=# langle=( rangle=) lbrack=[ rbrack=]";
const LETTERS: &str = "ss=ß o=ø O=Ø l=ł L=Ł ae=æ AE=Æ oe=œ OE=Œ aa=å i=i j=j dh=ð dj=đ DJ=Đ";
const ACCENTS: &str = "\"=\u{308} '=\u{301} `=\u{300} ^=\u{302} ~=\u{303} ==\u{304} .=\u{307} u=\u{306} v=\u{30C} \
    H=\u{30B} c=\u{327} k=\u{328} r=\u{30A} d=\u{323} ddot=\u{308} acute=\u{301} grave=\u{300} check=\u{30C}";
const STYLES: &str = "rm it bf sf tt sc sl em cal Cal frak Bbb bold bm pmb mit boldmath unboldmath boldsymbol emph mbox \
    hbox bbox ensuremath operatorname protect relax xspace ce bar overline underline uline hat widehat tilde widetilde \
    vec dot breve overrightarrow left right big Big bigl bigr bigg Bigg limits nolimits tiny scriptsize footnotesize \
    small normalsize large Large LARGE huge Huge displaystyle scriptstyle scriptscriptstyle itshape bfseries scshape \
    upshape lowercase uppercase";
const SPACES: &str = "quad qquad newline linebreak break hfill space thinspace enspace par";
const OPERATORS: &str = "to ra rar rightarrow longrightarrow Rightarrow leftarrow leftrightarrow mapsto uparrow \
    downarrow times otimes oplus odot pm mp cdot cdots ldots dots circ bullet ast star dagger dag sim simeq approx equiv \
    cong propto le leq ge geq ne neq ll gg lesssim gtrsim in subset cup cap wedge vee perp parallel mid vert over sqrt \
    infty partial nabla sum prod int deg degree backslash slash not textdegree texttimes textpm texttrademark \
    textregistered textasciitilde textless textgreater textbackslash textbar textquotedblleft textquotedblright";
const ASIDES: &str = "cite citep citet ref label thanks footnote hspace vspace phantom vphantom hphantom color textcolor \
    href begin end raisebox";

static COMMANDS: LazyLock<HashMap<&str, Command>> = LazyLock::new(|| {
    // From the right, since `=` is itself the name of an accent.
    let pairs = |list: &'static str| list.split(' ').filter_map(|pair| pair.rsplit_once('='));
    let mut commands = HashMap::default();
    commands.extend(
        pairs(GREEK).chain(pairs(SYMBOLS)).map(|(name, text)| (name, Command::Symbol(text))),
    );
    commands.extend(pairs(LETTERS).map(|(name, text)| (name, Command::Letter(text))));
    commands.extend(
        pairs(ACCENTS)
            .filter_map(|(name, mark)| Some((name, Command::Accent(mark.chars().next()?)))),
    );
    for (names, command) in [
        (STYLES, Command::Style),
        (SPACES, Command::Symbol(" ")),
        (OPERATORS, Command::Symbol(OPERATOR)),
        (ASIDES, Command::Aside),
        ("frac tfrac dfrac nicefrac sfrac binom", Command::Fraction),
        ("texorpdfstring", Command::Alternatives),
        ("unicode", Command::CodePoint),
    ] {
        commands.extend(names.split_whitespace().map(|name| (name, command)));
    }
    commands
});

/// The command called `name`, if it is a standard one.
pub(super) fn lookup(name: &str) -> Option<Command> {
    // `\varphi`, `\upmu` and `\textbeta` are shapes of the plain letters.
    let variant = || {
        let letter = ["var", "up", "text"].iter().find_map(|prefix| name.strip_prefix(prefix))?;
        COMMANDS.get(letter).copied().filter(|command| matches!(command, Command::Symbol(_)))
    };
    let font = || (name.starts_with("text") || name.starts_with("math")).then_some(Command::Style);
    COMMANDS.get(name).copied().or_else(variant).or_else(font)
}
