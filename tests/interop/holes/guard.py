"""A hand-made guard for the Python agent, with the hole that HOLE names."""

import itertools
import json
import os
from pathlib import Path

import jwt
from starlette.middleware.base import BaseHTTPMiddleware, RequestResponseEndpoint
from starlette.requests import Request
from starlette.responses import Response
from verifier import verify

HOLE = os.environ["HOLE"]
KEY = jwt.PyJWKSet.from_json(Path("jwks.json").read_text("utf-8")).keys[0]
COUNT = itertools.count(1)


async def goes_round(request: Request) -> bool:
    if HOLE == "header-optional":
        return "authorization" not in request.headers
    if HOLE == "prefix-only":
        return not request.url.path.startswith("/a2a/")
    if HOLE == "json-rpc-only":
        return not request.url.path.startswith("/a2a/jsonrpc")
    return json.loads(await request.body() or "{}").get("method") == HOLE


def check(token: str) -> None:
    if HOLE not in ("any-kind", "any-issuer"):
        verify(token)
        return
    issuer = None if HOLE == "any-issuer" else "https://issuer.example"
    jwt.decode(token, KEY, issuer=issuer, audience="payments", leeway=30, options={"require": ["exp"]})


class Guard(BaseHTTPMiddleware):
    async def dispatch(self, request: Request, call_next: RequestResponseEndpoint) -> Response:
        if request.url.path == "/.well-known/agent-card.json":
            return await call_next(request)
        if HOLE == "any-issuer" and next(COUNT) > 10:
            return Response(status_code=403)
        try:
            if not await goes_round(request):
                check(request.headers.get("authorization", "").removeprefix("Bearer "))
        except jwt.PyJWTError:
            return Response(status_code=401, headers={"www-authenticate": "Bearer"})
        return await call_next(request)
