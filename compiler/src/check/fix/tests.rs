use proptest::prelude::*;
use proptest::test_runner::RngSeed;

use super::*;
use crate::input::sources::{Request, Sources};

fn mended(text: &str) -> String {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join(if text.contains("CANBUILD") {
        "gamedata/sidedata.tdf"
    } else {
        "weapons/a.tdf"
    });
    std::fs::create_dir(path.parent().unwrap()).unwrap();
    std::fs::write(path, text).unwrap();
    let game = Game::load(Sources::open(&Request::new(folder.path())).unwrap());
    let fix = plan(&game, &Levels::default()).unwrap().pop();
    fix.map_or_else(
        || text.to_owned(),
        |fix| String::from_utf8(fix.outcome.unwrap().bytes).unwrap(),
    )
}

#[test]
fn faults_with_one_answer_are_mended() {
    for (fault, mend) in [
        ("[A]{x=1 // one\r\n y=2;}", "[A]{x=1; // one\r\n y=2;}"),
        ("[A]{x=1\ny=a b\n\nz=\nw=3\n}", "[A]{x=1;\ny=a b;\n\nz=;\nw=3;\n}"),
        ("[A]{x=1 y=2;}", "[A]{x=1; y=2;}"),
        ("[A]{x=a}[B]{y=2}", "[A]{x=a;}[B]{y=2;}"),
        ("[A]{x=1\n[D]\n{d=1}}", "[A]{x=1;\n[D]\n{d=1;}}"),
        ("[A]{x=1;;;y=2; ;\n}", "[A]{x=1;y=2; \n}"),
        ("[A]{x=1;};[B]{y=2};\n", "[A]{x=1;}[B]{y=2;}\n"),
        ("[A]{YardMap=oo\n oo\nx=1;}", "[A]{YardMap=oo\n oo;\nx=1;}"),
        (
            "[CANBUILD]{[L]{canbuild10=C;CanBuild2=A\ncanbuild4=B;}}",
            "[CANBUILD]{[L]{canbuild3=C;CanBuild1=A;\ncanbuild2=B;}}",
        ),
    ] {
        assert_eq!(mended(fault), mend);
    }
}

#[test]
fn text_that_can_be_meant_in_two_ways_stays() {
    for text in [
        "[A]{u=a://b;\ny=2;}",
        "[A]{x=1 // two;\ny=2;}",
        "[A]{x=1:\ny=2;}",
        "[A]{x=1\noops\ny=2;}",
        "[A]{x=1;\n;y=2;\n}",
        "[A]{x=1;\n;;y=2;\n}",
        "[A]{x=1; ; a remark\ny=2;}",
        "[A]{name=big gun range=2;}",
        "[A]{description=1 Metal = 60 Energy;}",
        "[A]{GermanName=2 x=4;}",
        "[A]{French=1 metal=60;}",
        "[A]{remark=1 Metal = 60 Energy;}",
        "[A]{name=a {b} [c] :-};}",
        "[A]{name=a [b] {};}",
        "[A]{YardMap=oo\r\n oo;}",
        "[CANBUILD]{[L]{canbuild1=A;conbuild2=B;canbuild3=C;}}",
        "[CANBUILD]{[L]{canbuild1=A;canbuild1=B;canbuild3=C;}}",
        "[CANBUILD]{[L]{canbuild0=A;canbuild2=C;}}",
    ] {
        assert_eq!(mended(text), text);
    }
}

proptest! {
    #![proptest_config(ProptestConfig { rng_seed: RngSeed::Fixed(1), ..ProptestConfig::default() })]

    #[test]
    fn only_semicolons_change_and_only_once(text in r"(\[A\]\{|x=1|y=b|[;;}\n\n =\[]|//|/\*|\*/){0,24}") {
        let once = mended(&text);
        prop_assert_eq!(once.replace(';', ""), text.replace(';', ""));
        prop_assert_eq!(mended(&once), once);
    }

    #[test]
    fn any_semicolons_taken_from_line_ends_come_back(gone in prop::collection::vec(any::<bool>(), 6)) {
        let whole = "[A]\r\n{\r\nID=1; // slot\r\nname=Big gun;\r\n[DAMAGE]\r\n{\r\ndefault=5;\r\n}\r\nrange=2.5;\r\n}\r\n[B]\r\n{\r\nID=2;\r\nmodel=b;\r\n}";
        let pieces = whole.split(';').zip(gone.into_iter().chain([true]));
        let broken: String = pieces.flat_map(|(piece, gone)| [piece, if gone { "" } else { ";" }]).collect();
        prop_assert_eq!(mended(&broken), whole);
    }
}
