//! Which addresses a link from an untrusted file may reach.

use std::net::{IpAddr, Ipv4Addr, Ipv6Addr};

/// Whether an address is on the public internet, and so not this computer, its network or a cloud's own services.
pub(crate) fn is_public(address: IpAddr) -> bool {
    match address.to_canonical() {
        IpAddr::V4(address) => is_public_v4(address),
        IpAddr::V6(address) => is_public_v6(address),
    }
}

fn is_public_v4(address: Ipv4Addr) -> bool {
    // "This network", carrier-grade NAT, protocol assignments, benchmarking, multicast and reserved.
    let is_special = matches!(
        address.octets(),
        [0, ..] | [100, 64..=127, ..] | [192, 0, 0, _] | [198, 18..=19, ..] | [224..=255, ..]
    );
    !(is_special
        || address.is_loopback()
        || address.is_private()
        || address.is_link_local()
        || address.is_documentation())
}

fn is_public_v6(address: Ipv6Addr) -> bool {
    let carried = |high: u16, low: u16| is_public_v4(Ipv4Addr::from_bits(u32::from(high) << 16 | u32::from(low)));
    match address.segments() {
        // NAT64 and 6to4 lead to the IPv4 address that they carry.
        [0x64, 0xff9b, 0, 0, 0, 0, high, low] | [0x2002, high, low, ..] => carried(high, low),
        // Teredo and other protocol assignments, and documentation.
        [0x2001, 0..=0x1ff | 0xdb8, ..] | [0x3fff, ..] => false,
        [0x2000..=0x3fff, ..] => true,
        _ => false,
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    /// Through the URL parser, which is what turns the odd spellings into addresses. Nothing is resolved.
    fn admits(host: &str) -> bool {
        match url::Url::parse(&format!("http://{host}/")).unwrap().host().unwrap() {
            url::Host::Ipv4(address) => is_public(address.into()),
            url::Host::Ipv6(address) => is_public(address.into()),
            url::Host::Domain(name) => panic!("{name} was not read as an address"),
        }
    }

    #[test]
    fn refuses_every_kind_of_inner_address_however_it_is_spelled() {
        let hosts = "127.0.0.1 127.9.9.9 127.1 2130706433 0x7f.1 0177.0.0.1 0.0.0.0 10.0.0.1 172.16.0.1 172.31.255.255 \
            192.168.1.1 169.254.0.1 100.64.0.1 192.0.0.8 192.0.2.1 198.19.0.1 224.0.0.1 255.255.255.255 [::] [::1] \
            [fe80::1] [fc00::1] [fd12::1] [fec0::1] [ff02::1] [::ffff:10.0.0.1] [::127.0.0.1] [64:ff9b::10.0.0.1] \
            [64:ff9b:1::1] [2002:7f00:1::] [2001::1] [2001:db8::1]";
        for host in hosts.split(' ') {
            assert!(!admits(host), "{host}");
        }
    }

    #[test]
    fn admits_the_addresses_just_outside_those_ranges() {
        let hosts = "9.255.255.255 11.0.0.0 172.15.255.255 172.32.0.0 100.63.255.255 100.128.0.0 223.255.255.255 \
            [2001:200::] [::ffff:11.0.0.0] [64:ff9b::11.0.0.0] [2002:b00::]";
        for host in hosts.split(' ') {
            assert!(admits(host), "{host}");
        }
    }
}
