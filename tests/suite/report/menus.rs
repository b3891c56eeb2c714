//! Build menus on the report.

use tadb_tests::{Fixture, mod_v1};

use super::{assert_reads, report, view};

#[test]
fn a_unit_has_its_menu_beside_the_computer_players_list() {
    let page = report(&Fixture::new(), &[&mod_v1()]);
    assert_reads(view(&page, "unit-EMBCHIEF"), "Build menu Page 1 Sun Kiln EMBKILN");
    assert_reads(view(&page, "unit-EMBCHIEF"), "Its build list EMBKILN");
    assert_reads(view(&page, "unit-EMBKILN"), "Built by Forgemaster EMBCHIEF");
}
