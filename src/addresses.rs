//! Which IP addresses are not for public hosts.
//!
//! The blocks are those of IANA's [IPv4] and [IPv6] special-purpose registries, with multicast.
//! One that lies inside another is listed only where its name helps the reader.
//!
//! [IPv4]: https://www.iana.org/assignments/iana-ipv4-special-registry
//! [IPv6]: https://www.iana.org/assignments/iana-ipv6-special-registry

use Reach::{LinkLocal, Loopback, Private, Reserved};
use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// What an address that is not public can reach.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Reach {
    /// The machine itself.
    Loopback,
    /// A private network.
    Private,
    /// One link, on which clouds serve their metadata.
    LinkLocal,
    /// Nothing that an agent should answer at.
    Reserved,
}

/// A block's leading groups, its prefix length, how far it reaches, and its name.
type Block<Group> = (&'static [Group], u8, Reach, &'static str);

const IPV4: &[Block<u8>] = &[
    (&[0], 8, Reserved, "\"this network\""),
    (&[10], 8, Private, "private"),
    (&[100, 64], 10, Reserved, "carrier-grade NAT"),
    (&[127], 8, Loopback, "loopback"),
    // Not IANA's: every Azure machine reaches its platform at this otherwise public address.
    (&[168, 63, 129, 16], 32, Reserved, "cloud metadata"),
    (&[169, 254], 16, LinkLocal, "link-local"),
    (&[172, 16], 12, Private, "private"),
    (&[192, 0, 0], 24, Reserved, "IETF protocol"),
    (&[192, 0, 2], 24, Reserved, "documentation"),
    (&[192, 31, 196], 24, Reserved, "AS112"),
    (&[192, 52, 193], 24, Reserved, "multicast tunnelling"),
    (&[192, 88, 99], 24, Reserved, "6to4 relay"),
    (&[192, 168], 16, Private, "private"),
    (&[192, 175, 48], 24, Reserved, "AS112"),
    (&[198, 18], 15, Reserved, "benchmarking"),
    (&[198, 51, 100], 24, Reserved, "documentation"),
    (&[203, 0, 113], 24, Reserved, "documentation"),
    (&[224], 4, Reserved, "multicast"),
    (&[255, 255, 255, 255], 32, Reserved, "broadcast"),
    (&[240], 4, Reserved, "reserved"),
];

const IPV6: &[Block<u16>] = &[
    (&[], 128, Reserved, "unspecified"),
    (&[0, 0, 0, 0, 0, 0, 0, 1], 128, Loopback, "loopback"),
    (&[0, 0, 0, 0, 0, 0xffff], 96, Reserved, "IPv4-mapped"),
    (&[0x64, 0xff9b], 96, Reserved, "NAT64"),
    (&[0x64, 0xff9b, 1], 48, Reserved, "local NAT64"),
    (&[0x2001], 32, Reserved, "Teredo"),
    (&[0x2001], 23, Reserved, "IETF protocol"),
    (&[0x2001, 0xdb8], 32, Reserved, "documentation"),
    (&[0x2002], 16, Reserved, "6to4"),
    (&[0x2620, 0x4f, 0x8000], 48, Reserved, "AS112"),
    (&[0x3fff], 20, Reserved, "documentation"),
    // Not IANA's: these clouds serve metadata at private addresses, which no allowlist may admit.
    // In order: AWS, Google, Oracle, Akamai, Scaleway and Alibaba.
    (&[0xfd00, 0xec2], 32, Reserved, "cloud metadata"),
    (&[0xfd20, 0xce, 0, 0, 0, 0, 0, 0x254], 128, Reserved, "cloud metadata"),
    (&[0xfd00, 0xc1, 0, 0, 0, 0, 0xa9fe, 0xa9fe], 128, Reserved, "cloud metadata"),
    (&[0xfd00, 0xa9fe, 0xa9fe, 0, 0, 0, 0, 1], 128, Reserved, "cloud metadata"),
    (&[0xfd00, 0x42, 0, 0, 0, 0, 0, 0x42], 128, Reserved, "cloud metadata"),
    (&[0xfd00, 0x100, 0, 0, 0, 0, 0x100, 0x200], 128, Reserved, "cloud metadata"),
    (&[0xfc00], 7, Private, "private"),
    (&[0xfe80], 10, LinkLocal, "link-local"),
    (&[0xff00], 8, Reserved, "multicast"),
];

/// How far `address` reaches, and where it lies, as in `in the private block 10.0.0.0/8`.
/// None for a public address.
pub fn special(address: IpAddr) -> Option<(Reach, String)> {
    match address {
        IpAddr::V4(v4) => find(IPV4, v4.to_bits().into(), |first: [u8; 4]| first.into()),
        IpAddr::V6(v6) => special_v6(v6),
    }
}

/// The address that a parsed URL's host is, if it is one.
pub fn literal_address(host: &str) -> Option<IpAddr> {
    host.trim_start_matches('[').trim_end_matches(']').parse().ok()
}

/// Whether `name` stands for the loopback address without asking DNS (RFC 6761 §6.3).
pub fn is_localhost(name: &str) -> bool {
    name.trim_end_matches('.').rsplit('.').next() == Some("localhost")
}

fn special_v6(address: Ipv6Addr) -> Option<(Reach, String)> {
    let Some((reach, mut place)) = find(IPV6, address.to_bits(), |first: [u16; 8]| first.into())
    else {
        let global = address.to_bits() >> 125 == 0b001;
        return (!global).then(|| (Reserved, "outside the global block 2000::/3".into()));
    };
    if let Some(inner) = wrapped_ipv4(address) {
        place += &format!(", where it stands for {inner}");
    }
    Some((reach, place))
}

fn find<Group: Copy + Default + Into<u128>, const GROUPS: usize>(
    blocks: &[Block<Group>],
    address: u128,
    to_address: fn([Group; GROUPS]) -> IpAddr,
) -> Option<(Reach, String)> {
    let group_bits = 8 * size_of::<Group>();
    blocks.iter().find_map(|&(leading, length, reach, name)| {
        let groups = std::array::from_fn(|index| leading.get(index).copied().unwrap_or_default());
        let first =
            groups.iter().fold(0, |bits, group: &Group| bits << group_bits | (*group).into());
        let host_bits = GROUPS * group_bits - usize::from(length);
        let place = || format!("in the {name} block {}/{length}", to_address(groups));
        ((first ^ address) >> host_bits == 0).then(|| (reach, place()))
    })
}

/// The IPv4 address inside an IPv4-mapped, NAT64, 6to4 or Teredo one (RFC 4291, 6052, 3056, 4380).
fn wrapped_ipv4(address: Ipv6Addr) -> Option<Ipv4Addr> {
    let bits = address.to_bits();
    let inner = match address.segments() {
        [0, 0, 0, 0, 0, 0xffff, ..] | [0x64, 0xff9b, 0, 0, 0, 0, ..] => bits,
        [0x2002, ..] => bits >> 80,
        [0x2001, 0, ..] => !bits,
        _ => return None,
    };
    Some(Ipv4Addr::from_bits(inner as u32))
}

/// Why `written` is no way to give the public IPv4 `address`, to continue a sentence.
///
/// Parsers fill in a short one, so a typing slip such as `93.184.215` names another machine. A
/// special address in any spelling is left for the rule that refuses it by name.
pub fn misspelled(written: &str, address: IpAddr) -> Option<String> {
    let is_plain = written.is_empty() || written.trim_end_matches('.') == address.to_string();
    (address.is_ipv4() && !is_plain && special(address).is_none())
        .then(|| format!("is not four decimal numbers, and would be read as {address}"))
}
