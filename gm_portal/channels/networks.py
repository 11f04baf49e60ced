"""Which addresses a user's webhook or forum may have."""

from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

from django.conf import settings

_NAT64 = ip_network("64:ff9b::/96")
_GLOBAL_IPV6 = ip_network("2000::/3")
# Python calls these global, in some versions or in all.
_NOT_PUBLIC = (
    ip_network("168.63.129.16/32"),  # Azure's host agent
    ip_network("192.0.0.0/24"),  # Protocol assignments
    ip_network("192.88.99.0/24"),  # 6to4 relays
    ip_network("2001::/23"),  # Teredo and other protocol assignments
    ip_network("2002::/16"),  # 6to4, which can wrap any IPv4 address
    ip_network("3fff::/20"),  # Documentation
)


def is_allowed(address: str) -> bool:
    """Whether a numeric address is on the public internet, or in a network the operator opened."""
    found = _unwrapped(ip_address(address))
    return _is_public(found) or any(found in network for network in settings.PRIVATE_NETWORKS)


def is_plainly_refused(host: str) -> bool:
    """Whether a form can refuse a host with no look-up. Other names are judged on connecting."""
    name = host.strip("[]").rstrip(".").lower()
    try:
        return not is_allowed("127.0.0.1" if name == "localhost" else name)
    except ValueError:
        return False


def _unwrapped(address: IPv4Address | IPv6Address) -> IPv4Address | IPv6Address:
    if isinstance(address, IPv4Address):
        return address
    if address in _NAT64:
        return IPv4Address(address.packed[-4:])
    return address.ipv4_mapped or address


def _is_public(address: IPv4Address | IPv6Address) -> bool:
    if address.version == 6 and address not in _GLOBAL_IPV6:
        return False
    is_listed = any(address in network for network in _NOT_PUBLIC)
    return address.is_global and not address.is_multicast and not is_listed
