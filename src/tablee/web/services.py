from dataclasses import dataclass, field
from typing import Annotated, cast

from fastapi import Depends
from starlette.requests import HTTPConnection

from tablee.web.network import Network
from tablee.web.rates import Rates
from tablee.web.rooms import Rooms
from tablee.web.workers import Workers


@dataclass
class Services:
    """What lives as long as the server."""

    rooms: Rooms
    network: Network = field(default_factory=Network)
    workers: Workers = field(default_factory=Workers)
    rates: Rates = field(default_factory=Rates)


async def services_of(connection: HTTPConnection) -> Services:
    return cast(Services, connection.app.state.services)


Server = Annotated[Services, Depends(services_of)]
