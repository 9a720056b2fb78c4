//! Headers and their merge.

mod conflicts;
mod header;
mod link;

#[test]
fn recorded_links_get_llds_verdict() {
    let path = concat!(env!("CARGO_MANIFEST_DIR"), "/../../testdata/flags/lld.tsv");
    let recorded = std::fs::read_to_string(path).unwrap();
    assert!(recorded.lines().count() >= 500);
    for line in recorded.lines() {
        let (link, verdict) = line.split_once('\t').unwrap();
        assert_eq!(link::our_verdict(link), verdict, "{link}");
    }
}

#[test]
fn every_refusal_has_a_conflict_and_every_line_of_llds_has_one_owner() {
    for seed in 0..20_000 {
        let line = link::random([16, 22][seed as usize % 2], seed);
        let merge = link::Link::parse(&line).merge();
        assert_eq!(merge.conflicts.is_empty(), merge.lld_errors.is_empty(), "{line}");
        let attached: Vec<_> = merge.conflicts.iter().flat_map(|each| &each.lld_errors).collect();
        assert_eq!(attached.len(), merge.lld_errors.len(), "{line}");
        assert!(merge.lld_errors.iter().all(|error| attached.contains(&error)), "{line}");
        assert!(merge.conflicts.iter().all(|each| each.set_by < Some(each.file)), "{line}");
    }
}
