//! TableGen is read, and its records or its error are shown.

#![no_main]

ods_fuzz::target!(check, WORDS);

const WORDS: &[&str] = &[
    "!add !sub !mul !div !and !or !xor !not !shl !sra !srl !logtwo !eq !ne !lt !ge !if !cond !size !empty !head !tail \
     !listconcat !listsplat !listremove !listflatten !range !foreach !filter !foldl !interleave !strconcat !subst \
     !substr !find !tolower !repr !match !con !dag !getdagop !setdagop !getdagarg<int> !setdagarg !getdagname \
     !setdagname !cast<string> !cast<int> !cast<Base> !isa<Base> !exists<Base> !initialized !instances<Base>",
    "int bit string code dag bits<0> bits<4> bits<65> list<int> list<string> list<list<int>> Base",
    "def defm class multiclass defvar defset deftype let foreach if assert dump field",
    "true false ? [] {} \"\" \"é\" NAME",
];

fn check(text: &str) {
    // It reads no file of this machine.
    if text.contains("include") {
        return;
    }
    match ods_tablegen::Loader::new().load_text("toy.td", text) {
        Ok(records) => records.iter().take(100).for_each(|record| drop(record.to_string())),
        Err(error) => assert!(error.to_string().contains("toy.td:"), "this error has no location: {error}"),
    }
}
