"""Fetches a page that a stranger named: from public addresses only, within limits."""

import socket
import time
import zlib
from collections.abc import Callable
from dataclasses import dataclass
from ipaddress import IPv4Address, IPv6Address, ip_address, ip_network

import httpx

from config.errors import UnavailableError

Address = IPv4Address | IPv6Address

_REDIRECTS = 5
_HEADERS = {"User-Agent": "kerani", "Accept": "text/html, text/plain", "Accept-Encoding": "gzip"}
_MEDIA_TYPES = {"text/html", "application/xhtml+xml", "text/plain"}
_GLOBAL_UNICAST = ip_network("2000::/3")
_NAT64 = ip_network("64:ff9b::/96")


def is_public(address: Address) -> bool:
    if isinstance(address, IPv6Address):
        if address in _NAT64:
            return is_public(IPv4Address(address.packed[-4:]))
        # These forms wrap an IPv4 address, which may be a private one.
        if address not in _GLOBAL_UNICAST or address.sixtofour or address.teredo:
            return False
    return address.is_global and not address.is_multicast


def look_up(host: str) -> list[Address]:
    found = socket.getaddrinfo(host, None, type=socket.SOCK_STREAM)
    return [ip_address(socket_address[0]) for *_, socket_address in found]


@dataclass(frozen=True)
class Page:
    # Where the redirects ended.
    url: str
    media_type: str
    body: bytes


@dataclass(frozen=True)
class Fetcher:
    seconds: float = 8
    max_bytes: int = 2_000_000
    resolve: Callable[[str], list[Address]] = look_up
    allows: Callable[[Address], bool] = is_public

    def fetch(self, url: str) -> Page:
        """Raises `UnavailableError`. A blocked name look-up can outlast `seconds`."""
        deadline = time.monotonic() + self.seconds
        try:
            target = httpx.URL(url)
            for _ in range(_REDIRECTS + 1):
                result = self._get(target, deadline)
                if isinstance(result, Page):
                    return result
                target = result
        except (httpx.HTTPError, httpx.InvalidURL, OSError, ValueError, zlib.error) as error:
            raise UnavailableError(f"the page cannot be read: {type(error).__name__}") from None
        raise UnavailableError("the page redirects too often")

    def _get(self, url: httpx.URL, deadline: float) -> Page | httpx.URL:
        """The page, or where it has moved to."""
        # Connecting to the address that was checked leaves DNS no second chance to answer.
        pinned = url.copy_with(host=str(self._address_of(url)), userinfo=b"")
        # A client of its own: a proxy would resolve the name again, and a pooled connection or
        # cookie would pass between the sites that share an address.
        with (
            httpx.Client(trust_env=False, timeout=_remaining(deadline)) as client,
            client.stream(
                "GET",
                pinned,
                headers=_HEADERS | {"Host": url.netloc.decode()},
                extensions={"sni_hostname": url.raw_host.decode()},
            ) as response,
        ):
            if response.has_redirect_location:
                return url.join(response.headers["Location"])
            response.raise_for_status()
            media_type = response.headers.get("Content-Type", "").split(";")[0].strip().lower()
            if media_type not in _MEDIA_TYPES:
                raise UnavailableError("the page is not text")
            return Page(str(url), media_type, self._body(response, deadline))

    def _address_of(self, url: httpx.URL) -> Address:
        if url.scheme not in ("http", "https") or not url.host:
            raise UnavailableError("the page's address is not http or https")
        addresses = self.resolve(url.raw_host.decode())
        if not addresses or not all(map(self.allows, addresses)):
            raise UnavailableError("the page is at a private address")
        # Many machines have no route for IPv6.
        return min(addresses, key=lambda address: address.version)

    def _body(self, response: httpx.Response, deadline: float) -> bytes:
        """Unpacked here, because httpx would unpack a small bomb in full before it was counted."""
        encoding = response.headers.get("Content-Encoding", "identity").lower()
        if encoding not in ("identity", "gzip"):
            raise UnavailableError("the page is in an unknown encoding")
        unpacker = zlib.decompressobj(zlib.MAX_WBITS | 16) if encoding == "gzip" else None
        body = bytearray()
        for chunk in response.iter_raw():
            body += unpacker.decompress(chunk, self.max_bytes + 1) if unpacker else chunk
            if max(len(body), response.num_bytes_downloaded) > self.max_bytes:
                raise UnavailableError("the page is too large")
            _remaining(deadline)
        return bytes(body)


def _remaining(deadline: float) -> float:
    seconds = deadline - time.monotonic()
    if seconds <= 0:
        raise UnavailableError("the page took too long")
    return seconds
