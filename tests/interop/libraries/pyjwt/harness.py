"""Decide each line of stdin with PyJWT. See ../harness.js for the protocol."""

import os
import sys
from importlib import import_module
from pathlib import Path
from typing import Any

import jwt


def by_default(token: str) -> dict[str, Any]:
    """Verify with only the pinned key and, if there is one, the audience."""
    keys = jwt.PyJWKSet.from_json(Path("jwks.json").read_text("utf-8"))
    kid = jwt.get_unverified_header(token).get("kid")
    key = jwt.PyJWKClient.match_kid(keys.keys, kid or "")
    if key is None:
        raise jwt.InvalidTokenError
    return jwt.decode(token, key, audience=os.environ.get("AUDIENCE"))


def main() -> None:
    """Print one outcome a token."""
    verify, outcomes = by_default, {}
    if os.environ["MODE"] == "exported":
        code = import_module("verifier")
        verify = code.verify
        outcomes = {code.InsufficientScopeError: "forbid", code.KeysUnavailableError: "unavailable"}
    for line in sys.stdin:
        try:
            verify(line.removesuffix("\n"))
            print("accept", flush=True)
        except jwt.PyJWTError as error:
            print(outcomes.get(type(error), "reject"), flush=True)


if __name__ == "__main__":
    main()
