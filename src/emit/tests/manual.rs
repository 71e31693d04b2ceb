use super::*;
use crate::rule::Listing;

#[test]
fn the_manual_has_the_table_of_the_code() {
    let row = |&rule: &Rule| {
        let [betza, standalone] = Target::ALL.map(|target| rule.standing(target));
        let remark = betza.remark().map(|remark| format!(": {remark}")).unwrap_or_default();
        format!("| {} | {}{remark} | {} |\n", rule.name(), betza.summary(), standalone.summary())
    };
    let listed = Rule::ALL.iter().filter(|rule| rule.descriptor().listing != Listing::Never);
    let rows: String = listed.map(row).collect();
    let table = format!("\n| rule | `betza` | `standalone` |\n|---|---|---|\n{rows}\n");
    let manual = include_str!("../../../docs/targets.md");
    assert!(manual.contains(&table), "docs/targets.md should have this table:\n{table}");
}
