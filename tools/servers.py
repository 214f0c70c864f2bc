"""The build's options that name brokers and STUN or TURN servers."""

import argparse
from urllib.parse import unquote, urlsplit

from .app.formats.addresses import Reach, reach
from .app.net.carriers.site import BrokerAddress, SiteServers, host_of
from .errors import CommandError
from .signaling.ice import parse_ice_server
from .signaling.settings import option

MAX_BROKERS = 3
_MAX_BROKER_LENGTH = 1000


def add_server_arguments(parser: argparse.ArgumentParser) -> None:
    add = parser.add_argument_group("for a site without a service").add_argument
    add(
        "--broker",
        type=option(parse_broker),
        action="append",
        default=[],
        metavar="URL",
        help="an MQTT broker in place of the public ones: wss://[USER:PASSWORD@]HOST[:PORT][/PATH] "
        f"(up to {MAX_BROKERS} times)",
    )
    add(
        "--ice-server",
        type=option(parse_ice_server),
        action="append",
        default=[],
        metavar="URL",
        help="in place of the public STUN server: stun:HOST:PORT or turn:USER:PASSWORD@HOST:PORT "
        "(may be repeated)",
    )
    add("--no-public-servers", action="store_true", help="contact nothing but what these options name")


def parse_broker(text: str) -> BrokerAddress:
    text = text.strip()
    try:
        parts = urlsplit(text)
        # The host is judged without the login, in which brackets could pass for an IPv6 address.
        bare = urlsplit(parts._replace(netloc=parts.netloc.rpartition("@")[2]).geturl())
        has_host = bool(parts.hostname and bare.hostname) and bare.port != 0
    except ValueError:
        has_host = False
    is_plain = len(text) <= _MAX_BROKER_LENGTH and text.isprintable() and not set(text) & set(" #")
    if not (has_host and is_plain and parts.scheme in ("ws", "wss")):
        raise ValueError("expected a broker's WebSocket address, like wss://[USER:PASSWORD@]HOST[:PORT]/mqtt")
    if parts.password and not parts.username:
        raise ValueError("a broker's password needs a user before it")
    return BrokerAddress(bare.geturl(), unquote(parts.username or ""), unquote(parts.password or ""))


def servers_from(args: argparse.Namespace) -> SiteServers:
    brokers = tuple({broker.url: broker for broker in args.broker}.values())
    if len(brokers) > MAX_BROKERS:
        raise CommandError(f"A site may name {MAX_BROKERS} brokers, and this one names {len(brokers)}.")
    for server in args.ice_server:
        if server.needs_secret:
            raise CommandError(
                f"{server.url} needs USER:PASSWORD@ before its host: a static site signs none."
            )
    ice_servers = tuple(server.for_browser("", 0) for server in args.ice_server)
    return SiteServers(brokers, ice_servers, bool(args.signaling), args.no_public_servers)


def advice(servers: SiteServers) -> list[str]:
    """What the person who builds should know about this choice."""
    lines = []
    if servers.offers_public_brokers:
        lines.append(
            "If its host has no service, players are asked whether they will meet through public brokers. "
            "--broker names your own, and --no-public-servers leaves them out."
        )
    elif servers.own_brokers and not (servers.own_ice_servers or servers.has_service):
        lines.append("With no --ice-server, most games between two networks will go through your broker.")
    for broker in servers.own_brokers:
        if broker.url.startswith("ws:") and reach(host_of(broker.url)) is not Reach.MACHINE:
            lines.append(f"A page on https:// cannot reach {broker.url}. Use wss://.")
    if any(broker.password for broker in servers.own_brokers) or any(
        "credential" in server for server in servers.own_ice_servers
    ):
        lines.append("The passwords are in index.html, where every visitor can read them.")
    return lines
