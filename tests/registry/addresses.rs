//! Which addresses are refused, however they are spelled.

use crate::fixture::{ENDPOINT, PUBLIC, Random};
use agent_trust_lab::registry::{check_endpoint, parse_url};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// The verdict on `address`, which must be the same as a DNS answer and as a URL's host.
fn verdict(address: &str) -> &'static str {
    let resolved = check_endpoint(ENDPOINT, &[address], &[], parse_url).unwrap();
    let host = if address.contains(':') { format!("[{address}]") } else { address.into() };
    let written = check_endpoint(&format!("https://{host}/"), &[PUBLIC], &[], parse_url).unwrap();
    assert_eq!(resolved.reason, written.reason, "{address}");
    resolved.reason.unwrap_or("ok")
}

fn allowlisted(addresses: &[&str]) -> &'static str {
    let report = check_endpoint(ENDPOINT, addresses, &["agent.example"], parse_url).unwrap();
    report.reason.unwrap_or("ok")
}

/// The first and last address of every block in one of IANA's files.
fn iana_blocks(file: &str) -> Vec<(u128, u128)> {
    let text = std::fs::read_to_string(format!("../shared/vectors/iana/{file}")).unwrap();
    let block = |word: &str| {
        let (first, length) = word.split_once('/')?;
        let (first, width) = match first.parse().ok()? {
            IpAddr::V4(v4) => (v4.to_bits().into(), 32),
            IpAddr::V6(v6) => (v6.to_bits(), 128),
        };
        Some((first, first + ((1 << (width - length.parse::<u32>().ok()?)) - 1)))
    };
    text.split([',', '"', ' ', '\n']).filter_map(block).collect()
}

/// Asserts that each block is refused from end to end, and that its neighbours are refused only
/// if they are in another block or `otherwise_refused`.
fn assert_edges(
    blocks: &[(u128, u128)],
    spell: fn(u128) -> String,
    otherwise_refused: fn(u128) -> bool,
) {
    for &(first, last) in blocks {
        for bits in [first.saturating_sub(1), first, last, last + 1] {
            let listed = blocks.iter().any(|block| (block.0..=block.1).contains(&bits));
            let refused = verdict(&spell(bits)).starts_with("address_");
            assert_eq!(refused, listed || otherwise_refused(bits), "{}", spell(bits));
        }
    }
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn every_iana_ipv4_block_is_refused_to_its_exact_edges() {
    let blocks = iana_blocks("ipv4-special-registry.csv");
    assert_eq!(blocks.len(), 26);
    let spell = |bits| Ipv4Addr::from_bits(bits as u32).to_string();
    assert_edges(&blocks, spell, |bits| bits >> 28 >= 0xe);
}

#[test]
#[cfg_attr(not(shared_vectors), ignore = "needs ../shared/vectors")]
fn every_iana_ipv6_block_is_refused_to_its_exact_edges() {
    let blocks = iana_blocks("ipv6-special-registry.csv");
    assert_eq!(blocks.len(), 25);
    assert_edges(&blocks, |bits| Ipv6Addr::from_bits(bits).to_string(), |bits| bits >> 125 != 1);
}

#[test]
fn each_kind_of_address_has_its_reason() {
    let kinds = [
        ("ok", "93.184.215.10 223.255.255.255 2000:: 2606:2800::1 3fff:1000::"),
        ("address_private", "10.0.0.1 172.31.255.255 192.168.1.1 fd12::1 012.0.0.1 10.1"),
        ("address_loopback", "127.0.0.1 2130706433 0x7f000001 0177.0.0.1 127.1 0X7F.0.0.1 ::1"),
        ("address_link_local", "169.254.169.254 0xa9fea9fe 169.254.169.254. FE80::1"),
        ("address_reserved", "0 224.0.0.0 239.255.255.255 ff02::1 100.64.0.1 203.0.113.7"),
        ("address_reserved", ":: ::127.0.0.1 1fff:ffff:: 4000:: fec0::1 2001:db8::1"),
    ];
    for (reason, addresses) in kinds {
        for address in addresses.split(' ') {
            assert_eq!(verdict(address), reason, "{address}");
        }
    }
}

#[test]
fn an_ipv4_address_inside_an_ipv6_one_is_refused_and_named() {
    let wrapped = [
        ("::ffff:10.0.0.5", "IPv4-mapped"),
        ("64:ff9b::a00:5", "NAT64"),
        ("2002:a00:5::1", "6to4"),
        ("2001:0:5db8:d70a::f5ff:fffa", "Teredo"),
    ];
    for (address, block) in wrapped {
        let message = check_endpoint(ENDPOINT, &[address], &[], parse_url).unwrap().message;
        assert!(message.contains(block) && message.contains("stands for 10.0.0.5"), "{message}");
        assert_eq!(allowlisted(&[address]), "address_reserved");
    }
}

#[test]
fn a_special_address_is_named_in_any_spelling_and_a_public_one_must_be_plain() {
    let mut random = Random(4);
    for _ in 0..2000 {
        let bits = random.next() as u32;
        let [a, b, c, d] = bits.to_be_bytes();
        let plain = verdict(&format!("{a}.{b}.{c}.{d}"));
        let low = bits & 0xff_ffff;
        for spelling in [
            format!("{bits}"),
            format!("{bits:#x}"),
            format!("0{a:o}.{b:#x}.{c}.0{d:o}"),
            format!("{a}.{low}"),
        ] {
            let expected = if plain == "ok" { "address_invalid" } else { plain };
            assert_eq!(verdict(&spelling), expected, "{spelling}");
        }
        assert_eq!(verdict(&format!("::ffff:{a}.{b}.{c}.{d}")), "address_reserved");
    }
}

#[test]
fn the_allowlist_admits_private_and_loopback_addresses_only() {
    assert_eq!(allowlisted(&["10.0.0.5", "127.0.0.1", "::1", "fd12::1"]), "ok");
    assert_eq!(allowlisted(&[PUBLIC]), "ok");
    assert_eq!(allowlisted(&["10.0.0.5", PUBLIC]), "address_mixed");
    assert_eq!(allowlisted(&[PUBLIC, "::1"]), "address_mixed");
    assert_eq!(allowlisted(&["10.0.0.5", "169.254.169.254"]), "address_link_local");
    assert_eq!(allowlisted(&["[fe80::1%eth0]"]), "address_link_local");
    for reserved in [
        "100.64.0.1",
        "0.0.0.0",
        "224.0.0.1",
        "168.63.129.16",
        "fd00:ec2::254",
        "fd00:ec2::23",
        "fd20:ce::254",
        "fd00:c1::a9fe:a9fe",
        "fd00:a9fe:a9fe::1",
        "fd00:42::42",
    ] {
        assert_eq!(allowlisted(&[reserved]), "address_reserved");
    }
}
