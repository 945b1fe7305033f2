//! Text to words: markup, compounds, case, stop lists, languages and sentences.

use std::collections::HashMap;

use serde_json::json;
use synonymy::analysis::{
    BaseList, Case, Gap, Language, MAX_UNIT_BYTES, Stop, StopList, StopWords, Tokenizer, analyze,
    descriptor, detect, fold, sentences,
};

fn list(languages: &[Language]) -> StopList {
    StopList::new(&StopWords::default(), languages)
}

/// Checks the counted words of each text, joined by spaces.
#[track_caller]
fn check_with(stop_list: &StopList, cases: &[(&str, &str)]) {
    let found = cases
        .iter()
        .map(|(text, expected)| (text, analyze(text, stop_list).words.join(" "), expected));
    let wrong: Vec<_> = found.filter(|(_, words, expected)| words != *expected).collect();
    assert!(wrong.is_empty(), "text, found, expected: {wrong:#?}");
}

#[track_caller]
fn check(cases: &[(&str, &str)]) {
    check_with(&list(&[Language::English]), cases);
}

fn tokens(text: &str) -> Vec<(String, Gap, Case)> {
    let mut tokens = Vec::new();
    Tokenizer::default()
        .tokens(text, |token| tokens.push((token.spelling.to_owned(), token.gap, token.case)));
    tokens
}

#[test]
fn signs_that_belong_to_a_name_stay() {
    check(&[
        ("C, C++, C#, .NET", "c c++ c# .net"),
        ("C/C++ and F# on ASP.NET or Node.js", "c c++ f# asp.net node.js"),
        (r"C++-based C\# tools", "c++ based c# tools"),
        ("CD4+ cells in Au+Au", "cd4+ cells au au"),
        ("R&D in the U.S.", "r&d u.s"),
        (
            r"SU(2), $SU(3)$ and SO(3,1)-symmetric $\psi(3770)$",
            "su(2) su(3) so(3,1) symmetric ψ(3770)",
        ),
        ("Results(1) of(2) Smith(2003) on Li(p,n) and U(", "results smith li p n u"),
        (".Thermal capture.Results", "thermal capture results"),
    ]);
}

#[test]
fn every_hyphen_gives_the_same_word() {
    for hyphen in ["-", "\u{2010}", "\u{2011}", "–", "−", "--", "&ndash;", "$-$", "－"] {
        check(&[
            (&format!("COVID{hyphen}19"), "covid-19"),
            (&format!("beta{hyphen}decay"), "beta decay"),
        ]);
    }
}

#[test]
fn numbers_letters_and_prefixes_stay_joined() {
    let cases = [
        ("IL-6 IL-8 TNF-α TNF-β", "il-6 il-8 tnf-α tnf-β"),
        ("non-linear anti-inflammatory X-ray", "non-linear anti-inflammatory x-ray"),
        ("IL-6-induced", "il-6 induced"),
        ("SARS-CoV-2 anti-SARS-CoV-2", "sars-cov-2 anti-sars-cov-2"),
        ("COVID-19-related", "covid-19 related"),
        ("T-cell 3-D 5-HT 5'-UTR", "t-cell 3-d 5-ht 5'-utr"),
        ("spin-1/2 spin-1", "spin-1/2 spin-1"),
        ("β-decay", "β decay"),
        ("NF-κB HIF-1α", "nf-κb hif-1α"),
        ("non-small-cell", "non-small cell"),
        ("hard-X-ray vitamin-D-deficient", "hard x-ray vitamin-d deficient"),
        ("up-regulation down-regulation", "up-regulation down-regulation"),
        ("Fe-Co-Ni co-occurrence", "fe co ni co-occurrence"),
        ("state-of-the-art lab-on-a-chip", "state art lab chip"),
        ("PM2.5 1,25-dihydroxyvitamin", "pm2.5 1,25-dihydroxyvitamin"),
    ];
    check(&cases);
    for (text, expected) in cases {
        check(&[(&text.to_lowercase(), expected), (&text.to_uppercase(), expected)]);
    }
    check(&[
        ("carcinoma--a review", "carcinoma review"),
        ("carcinoma-a review", "carcinoma review"),
    ]);
}

#[test]
fn one_word_has_one_form() {
    check(&[
        (
            "Sjögren Sjo\u{308}gren SJÖGREN SJO\u{308}GREN Sj&ouml;gren",
            "sjögren sjögren sjögren sjögren sjögren",
        ),
        ("µm μm", "μm μm"),
        ("ﬁssion ＤＮＡ CO₂ ¹²C", "fission dna co2 12c"),
        ("\u{FEFF}hy\u{AD}phen Teflon™\u{A0}tube", "hyphen teflon tube"),
        ("Straße STRASSE İzmir", "strasse strasse izmir"),
        ("हिन्दी भाषा", "हिन्दी भाषा"),
    ]);
}

#[test]
fn apostrophes_leave_no_stray_letter() {
    check(&[
        ("Alzheimer's Alzheimer’s ALZHEIMER'S", "alzheimer's alzheimer's alzheimer's"),
        ("patients' 'quoted' (CERN)'s O'Brien", "patients quoted cern o'brien"),
        ("L'analyse d’une étoile dell'universo", "analyse une étoile universo"),
    ]);
}

#[test]
fn html_and_mathml_leave_their_text() {
    check(&[
        ("CO<sub>2</sub> in <i>E. coli</i> &amp; yeast", "co2 e coli yeast"),
        ("&lt;i&gt;Danio&lt;/i&gt; &amp;amp; &#946;&#x3B3; CO<inf>2</inf>", "danio βγ co2"),
        ("<jats:p>first</jats:p><jats:p>second<br/>third</jats:p>", "first second third"),
        (
            "<mml:math display=\"inline\">\n <mml:msub> <mml:mi>CO</mml:mi> <mml:mn>2</mml:mn></mml:msub></mml:math> ice",
            "co2 ice",
        ),
        ("<math><mi>β</mi><annotation encoding='TeX'>\\beta</annotation></math> decay", "β decay"),
        ("p < 0.05 and n > 30 in mice", "p n mice"),
        ("p<0.05 and n>30, x<b and c>d, mean <z>", "p n x b c d mean z"),
    ]);
}

#[test]
fn latex_leaves_what_it_prints() {
    check(&[
        (
            r#"\textit{Danio} and $\beta$-decay in Schr{\"o}dinger models"#,
            "danio β decay schrödinger models",
        ),
        ("costs $5 or $10 today", "costs today"),
        ("from US$5 per day to US$10 per week", "us day us week"),
        (
            r#"Schr\"odinger Schr\"{o}dinger Schr$\ddot{\rm o}$dinger"#,
            "schrödinger schrödinger schrödinger",
        ),
        (r"Erd\H{o}s \v Cech Garc\'{\i}a Wroc\l aw M{\o}ller", "erdős čech garcía wrocław møller"),
        (r"CO$_2$ $^{12}$C H_2O $T_{\rm c}$ $\Lambda$CDM", "co2 12c h2o tc λcdm"),
        (r"$B \to K \pi$ $\bar{p}$ $\mathbb{R}^n$ at $\sqrt{s}=$13 TeV", "b kπ p rn s tev"),
        (
            r"${\it Gaia}$ data $in \ situ$ {\em {DNA}} \alpha particles",
            "gaia data situ dna α particles",
        ),
        (r"\texorpdfstring{$\mu$}{mu} $\frac{x}{y}$ decay\thanks{Funded}", "μ x y decay"),
        (r"\LaTeX\ and snake_case Bose$\unicode{x2013}$Einstein", "latex snake case bose einstein"),
    ]);
}

#[test]
fn a_function_word_counts_where_it_is_a_name() {
    check(&[
        ("IT governance", "it governance"),
        ("WHO guidance on who is ill", "who guidance ill"),
        ("US IT policy", "us it policy"),
        ("quantum well computer system", "quantum well computer system"),
        ("Scattering of He and Be from In films", "scattering he be in films"),
        ("Scattering of He Atoms", "scattering he atoms"),
        ("Neutrons: In search of a source. As ever", "neutrons search source ever"),
        ("What Can Be Learned In Reactors", "learned reactors"),
        ("THE DECAY OF NEUTRONS AS IT IS", "decay neutrons"),
        ("THE EFFECT OF pH ON THE YIELD IN GOLD", "effect ph yield gold"),
        ("REACTIONS IN C-12 AND B-11 AT REST", "reactions c-12 b-11 rest"),
        ("Dark matter in The galaxy", "dark matter galaxy"),
    ]);
}

#[test]
fn neighbours_tell_an_element_where_the_capital_does_not() {
    check(&[
        ("He atoms in traps", "he atoms traps"),
        ("Be stars: He II lines", "be stars he ii lines"),
        ("Classical Be Stars in Clusters", "classical be stars clusters"),
        ("He-like ions", "he like ions"),
        ("He said nothing new", "said nothing new"),
        ("Be careful with priors", "careful priors"),
        ("Kinases Can Be Targets", "kinases targets"),
        ("Advice for Would-Be Authors", "advice authors"),
    ]);
}

#[test]
fn the_letter_a_is_told_from_the_article() {
    check(&[
        ("Vitamin A intake", "vitamin a intake"),
        ("Vitamin A Intake", "vitamin a intake"),
        ("VITAMIN A INTAKE IN A TOWN", "vitamin a intake town"),
        ("Hepatitis A", "hepatitis a"),
        ("Cyclosporin A Levels in Blood", "cyclosporin a levels blood"),
        ("A \"Hybrid\" Model for Vitamin A (Retinol)", "hybrid model vitamin a retinol"),
        ("Towards A New Theory", "new theory"),
        ("Building A Theory of Mind", "building theory mind"),
        ("A theory: A review, and a test", "theory review test"),
    ]);
}

#[test]
fn tokens_carry_spelling_gap_and_case() {
    let expected = [
        ("Lattice", Gap::Break, Case::Forced),
        ("gauge", Gap::Space, Case::Free),
        ("theory", Gap::Hyphen, Case::Free),
        ("QCD", Gap::Open, Case::Named),
        ("at", Gap::Close, Case::Free),
        ("pH", Gap::Space, Case::Named),
        ("Why", Gap::Break, Case::Forced),
    ];
    assert_eq!(
        tokens("Lattice gauge-theory (QCD), at pH: Why"),
        expected.map(|(word, gap, case)| (word.into(), gap, case))
    );
    for query in ["IT", "He", "A", "the", "C++", ".net"] {
        assert!(matches!(&tokens(query)[..], [(spelling, ..)] if spelling == query), "{query}");
    }
}

#[test]
fn scripts_without_spaces_are_split() {
    check(&[
        ("中国经济发展研究", "中国 经济 发展 研究"),
        ("ガスとカス", "ガス と カス"),
        ("ｶﾞｽ カ\u{3099}ス", "ガス ガス"),
        ("DNA研究", "dna 研究"),
        ("น้ำในประเทศ", "น้ำ ใน ประเทศ"),
    ]);
    assert!(tokens(&"经济发展研究".repeat(500)).iter().all(|(word, ..)| word.chars().count() == 2));
}

#[test]
fn located_tokens_point_into_the_original() {
    let text =
        r#"<i>Danio</i> &amp; CO<sub>2</sub>, $\beta$-decay in Schr{\"o}dinger’s ﬁne COVID–19"#;
    let mut places = Vec::new();
    Tokenizer::default().located(text, |_, range| places.push(&text[range]));
    assert_eq!(
        places,
        [
            "Danio",
            "CO<sub>2</sub>",
            r"\beta",
            "decay",
            "in",
            r#"Schr{\"o}dinger’s"#,
            "ﬁne",
            "COVID–19"
        ]
    );
}

#[test]
fn a_descriptor_is_one_spelling() {
    assert_eq!(descriptor("  <i>E. coli</i>\t Infections,  CO$_2$ "), "E. coli Infections, CO2");
}

#[test]
fn stop_lists_can_be_chosen_and_changed() {
    let with = |list, add: &[&str], remove: &[&str]| {
        let owned = |words: &[&str]| words.iter().map(|word| word.to_string()).collect();
        StopList::new(
            &StopWords { list, add: owned(add), remove: owned(remove) },
            &[Language::English],
        )
    };
    let text = "the well between us using QCD";
    check_with(&with(BaseList::Function, &[], &[]), &[(text, "well qcd")]);
    check_with(&with(BaseList::Paper, &[], &[]), &[(text, "between using qcd")]);
    check_with(&with(BaseList::None, &[], &[]), &[(text, "the well between us using qcd")]);
    check_with(
        &with(BaseList::Function, &["Qcd"], &["Between", "2020"]),
        &[(text, "well between"), ("2020", "2020")],
    );
    assert!(with(BaseList::None, &[], &[]).is_function_word("between"));
    for word in "system computer down up top one first s d t m re ma don i".split(' ') {
        assert_eq!(list(&[Language::English]).rule(word), Stop::Never, "{word}");
    }

    let analysis =
        analyze("The study of mice, 2000-2024", &with(BaseList::Function, &["study"], &["of"]));
    let dropped = [("the", "stop_word"), ("study", "added_stop_word"), ("2000-2024", "number")];
    let dropped = dropped.map(|(word, reason)| json!({"word": word, "reason": reason}));
    assert_eq!(json!(analysis), json!({"words": ["of", "mice"], "dropped": dropped}));
}

#[test]
fn each_language_drops_its_own_words() {
    check_with(
        &list(&[Language::German]),
        &[("Über die Wirkung von Licht auf das Auge", "wirkung licht auge")],
    );
    check_with(
        &list(&[Language::French]),
        &[("L'effet du son à l’été chez les lymphocytes T", "effet son été lymphocytes t")],
    );
    check_with(
        &list(&[Language::English, Language::German]),
        &[("Der Krieg and the war", "krieg war")],
    );
    assert_eq!(
        serde_json::from_value::<[Language; 2]>(json!(["de", "french"])).unwrap(),
        [Language::German, Language::French]
    );
}

const ENGLISH: &[&str] = &[
    "The effect of El Niño on rainfall",
    "De novo assembly and analysis of a genome",
    "Results from the reactor for x and y",
];
const GERMAN: &[&str] = &[
    "Die Wirkung von Licht auf Pflanzen",
    "Zur Theorie des Zerfalls",
    "Messung der Streuung in Gasen",
];
const FRENCH: &[&str] = &[
    "Étude de la diffusion des neutrons",
    "L'effet du climat sur la vigne",
    "Mesure de l'énergie dans le plomb",
];
const SPANISH: &[&str] = &["El efecto de la luz en las plantas", "Teoría y práctica del derecho"];
const CHINESE: &[&str] = &["中国经济的发展与研究", "教育和社会的关系"];

/// The languages of a library with so many titles from each sample.
fn languages(parts: &[(&[&str], usize)]) -> Vec<Language> {
    let titles: Vec<_> =
        parts.iter().flat_map(|(sample, count)| sample.iter().cycle().take(*count)).collect();
    let mut counts = HashMap::new();
    for (spelling, ..) in
        titles.iter().flat_map(|title| tokens(title)).filter(|(.., case)| *case != Case::Named)
    {
        *counts.entry(fold(&spelling)).or_default() += 1;
    }
    detect(titles.len() as u64, |word| counts.get(word).copied().unwrap_or(0))
}

#[test]
fn the_main_languages_are_detected() {
    use Language::{Chinese, English, French, German, Spanish};
    for (sample, language) in [
        (ENGLISH, English),
        (GERMAN, German),
        (FRENCH, French),
        (SPANISH, Spanish),
        (CHINESE, Chinese),
    ] {
        assert_eq!(languages(&[(sample, 24)]), [language]);
    }
    assert_eq!(languages(&[]), [English]);
    assert_eq!(languages(&[(GERMAN, 5)]), [English]);
    assert_eq!(languages(&[(&["neutron capture"], 50)]), [English]);
    assert_eq!(languages(&[(ENGLISH, 300), (GERMAN, 60), (FRENCH, 60)]), [English, German, French]);
    assert_eq!(languages(&[(ENGLISH, 20), (GERMAN, 3)]), [English]);
    assert_eq!(languages(&[(ENGLISH, 12), (GERMAN, 12)]), [English, German]);
    assert_eq!(languages(&[(ENGLISH, 1000), (GERMAN, 10)]), [English]);
}

#[test]
fn sentences_end_at_full_stops_but_not_at_abbreviations() {
    let expected = [
        "We grew E. coli (Smith et al. 2020) as in Fig. 2, e.g. Agar vs. Broth.",
        "Was p < 0.05?",
        "mRNA fell at 4 K.",
        "Samples lacked vitamin D.",
        "We thank Dr. J. R. Smith of the U.S. Navy.",
        "He said \"no.\"",
        "这是研究。",
        "No full stop",
    ];
    assert_eq!(sentences(&expected.join(" ")).collect::<Vec<_>>(), expected);
    assert_eq!(
        sentences(" Heading\r\n\r\nwrapped\nline ").collect::<Vec<_>>(),
        ["Heading", "wrapped\nline"]
    );
    assert_eq!(sentences(" \n ").count(), 0);
}

#[test]
fn an_overlong_sentence_is_cut_between_words() {
    let text = "wörd ".repeat(3000);
    assert!(sentences(&text).all(|sentence| sentence.len() <= MAX_UNIT_BYTES));
    assert!(sentences(&text).flat_map(str::split_whitespace).eq(text.split_whitespace()));
}

const PIECES: &str = "a|A|s|l|THE|He|non|é|β|İ|ß|7|0.5| | |\n|-|--|–|—|'|’|.|. |,|:|(|)|+|#|&|&amp;|&#|&lt;|;|<|>|<i>|</i>|\
    <math>|<annotation>|</annotation>|$|\\|{|}|^|_|~|\\\"|\\v|\\i|\\rm|\\frac|\\cite|\\texorpdfstring|\\unicode|\\beta|\\(|\
    \u{301}|\u{AD}|\u{200D}|\u{FF9E}|\u{1161}|½|㈱|™|ﷺ|研究|ガ|น้ำ|ำ|😀|\0|net";

/// Whatever the text: no panic, the same tokens with and without places, and no text lost between sentences.
fn check_invariants(tokenizer: &mut Tokenizer, text: &str) {
    let (mut located, mut end) = (Vec::new(), 0);
    tokenizer.located(text, |token, range| {
        assert!(range.start >= end && text.get(range.clone()).is_some(), "{text:?}");
        assert!(
            !token.spelling.is_empty() && !token.spelling.contains(char::is_whitespace),
            "{text:?}"
        );
        end = range.end;
        located.push((token.spelling.to_owned(), token.gap, token.case));
    });
    assert_eq!(located, tokens(text), "{text:?}");
    assert!(
        sentences(text).all(|sentence| !sentence.is_empty() && sentence.len() <= MAX_UNIT_BYTES),
        "{text:?}"
    );
    assert!(
        sentences(text)
            .flat_map(str::split_whitespace)
            .flat_map(str::chars)
            .eq(text.split_whitespace().flat_map(str::chars))
    );
}

#[test]
fn random_text_keeps_the_invariants() {
    let pieces: Vec<_> = PIECES.split('|').collect();
    let (mut random, mut tokenizer) = (fastrand::Rng::with_seed(3), Tokenizer::default());
    for _ in 0..20_000 {
        let text: String =
            (0..random.usize(..14)).map(|_| pieces[random.usize(..pieces.len())]).collect();
        check_invariants(&mut tokenizer, &text);
    }
}

#[test]
fn long_runs_of_one_piece_keep_the_invariants() {
    for piece in PIECES.split('|') {
        check_invariants(&mut Tokenizer::default(), &piece.repeat(5_000));
    }
}
