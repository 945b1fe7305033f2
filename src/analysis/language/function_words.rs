//! Articles, pronouns, prepositions, conjunctions and auxiliaries, by language.
//!
//! The lists of NLTK come from the `stop-words` crate. They were made for running prose, so the ones here add the
//! prepositions of titles, and replace those that hold nouns and adjectives.

use super::Language;
use crate::analysis::token::fold;

/// Left out because science uses them as nouns or they carry a title's meaning: up, down, out, off, one, well, near,
/// like, past, being, am, mine, all, more, less, and single letters.
const ENGLISH: &str = "a an the this that these those each every either neither some any such both another no not \
    me my we us our ours you your yours he him his she her hers it its they them their theirs itself themselves \
    ourselves himself herself who whom whose which what whatever when where why how whether there here \
    about above across after against along alongside amid amidst among amongst around as at before behind below \
    beneath beside besides between beyond by concerning despite during except for from in inside into of on onto \
    outside over per regarding since than through throughout to toward towards under underneath unlike until upon \
    using versus vs via with within without \
    and or but nor so yet if then because although though while whilst whereas unless also thus hence therefore however \
    is are was were be been has have had having do does did can cannot could may might must shall should will would \
    isn't aren't wasn't weren't don't doesn't didn't can't couldn't won't wouldn't shouldn't hasn't haven't it's \
    what's who's that's there's let's we're you're they're i'm e.g i.e etc";

/// Words that lost their vowel to the next one. They are never anything else, so every language drops them.
const ELIDED: &str = "l' d' j' m' n' s' t' c' qu' jusqu' lorsqu' puisqu' un' all' dall' dell' nell' sull' quest' quell'";

/// Words of NLTK's lists that are also nouns in their own language, such as summer, sound and state.
const NOUNS: &str = "été son ton estado estados sentido sentidos stato stati weg wezen haar";

/// Rare as function words in titles, and common as English words. They stay in a library that holds English.
const ALSO_ENGLISH: &str = "man men war hat bin sea era door hem dog mine sit hay care";

/// The code of a language's list in NLTK, and the words that we add.
fn sources(language: Language) -> (Option<&'static str>, &'static str) {
    match language {
        Language::English => (None, ENGLISH),
        Language::German => (
            Some("de"),
            "ab anhand aufgrund außer außerhalb beim bzw deren gegenüber hinsichtlich innerhalb mittels neben seit \
             sowie trotz versus vs warum wegen wer wurde wurden",
        ),
        Language::French => (
            Some("fr"),
            "a à y afin après avant cet cette chez comme comment contre depuis dont elles entre être leurs lors ni où \
             parmi pendant peut pourquoi quand quel quelle quelles quels sans selon si sous vers versus via vs",
        ),
        Language::Spanish => {
            (Some("es"), "a e o u y bajo cómo hacia mediante según tras versus vs")
        }
        Language::Italian => {
            (Some("it"), "a e i o attraverso dopo durante fra mediante presso senza sotto verso")
        }
        Language::Portuguese => (Some("pt"), "a e o após através contra desde durante sob sobre"),
        Language::Dutch => (Some("nl"), "binnen tijdens tussen via"),
        Language::Swedish => (Some("sv"), "i genom hos"),
        Language::Danish => (Some("da"), "i blandt gennem mellem"),
        Language::Norwegian => (Some("no"), "i blant gjennom hos"),
        Language::Finnish => (Some("fi"), "sekä"),
        Language::Russian => (Some("ru"), ""),
        Language::Turkish => (Some("tr"), "bir olan olarak üzerine"),
        Language::Hungarian => (Some("hu"), "a"),
        Language::Romanian => (Some("ro"), "a o și"),
        Language::Arabic => (Some("ar"), ""),
        Language::Polish => (
            None,
            "a i o u w z aby ale bez by być czy dla do ich jak jako jego jej jest która które który lub między na nad \
             nie od oraz po pod podczas przed przez przy się są ta te ten to we wobec według wśród za ze że",
        ),
        Language::Greek => (
            None,
            "ο η το οι τα του της των τον την τη τους τις ένα ένας μια μία ενός μιας και ή αλλά σε στο στη στην στον \
             στα στις στους με για από προς κατά μετά μεταξύ μέσω χωρίς ως που ότι να θα δεν είναι",
        ),
        Language::Indonesian => (
            None,
            "adalah akan antara atas atau bagi dalam dan dari dengan di ini itu ke kepada melalui oleh pada sebagai \
             serta tentang terhadap tidak untuk yang",
        ),
        Language::Chinese => (
            None,
            "的 之 了 和 与 與 及 及其 以及 或 在 对 對 于 於 从 從 为 為 以 由 被 把 是 其 这 這 那 而 并 並 中 中的 等 基于 \
             基於 关于 關於 对于 對於 通过 通過",
        ),
        Language::Japanese => (
            None,
            "の に は を が と で へ も や か な た て し する した ある いる その この これ から まで より および 及び \
             または おける における よる による ついて について 関する に関する 対する に対する として ため への での",
        ),
        Language::Thai => {
            (None, "การ ความ ของ และ ใน ที่ กับ ต่อ โดย เพื่อ จาก ด้วย หรือ เป็น มี ได้ ให้ แห่ง สำหรับ ระหว่าง")
        }
    }
}

/// The folded function words of a collection in these languages, some more than once.
pub(in crate::analysis) fn function_words(languages: &[Language]) -> impl Iterator<Item = String> {
    let is_in = |list: &str, word: &str| list.split_whitespace().any(|entry| entry == word);
    let has_english = languages.contains(&Language::English);
    let words = languages.iter().flat_map(move |&language| {
        let (code, own) = sources(language);
        // NLTK's single letters are mostly the remains of its own way to split at apostrophes.
        let nltk =
            code.and_then(stop_words::lookup).unwrap_or_default().iter().map(|word| word.trim());
        nltk.filter(move |word| {
            word.len() > 1 && !is_in(NOUNS, word) && !(has_english && is_in(ALSO_ENGLISH, word))
        })
        .chain(own.split_whitespace())
    });
    words.chain(ELIDED.split(' ')).map(fold)
}
