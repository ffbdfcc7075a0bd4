"""Decide each line of tokens.txt with PyJWT. See ../harness.js for the protocol."""

import os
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
    """Print one decision a token."""
    exported = os.environ["MODE"] == "exported"
    verify = import_module("verifier").verify if exported else by_default
    for token in Path("tokens.txt").read_text("ascii").split():
        try:
            verify(token)
            print("accept")
        except jwt.PyJWTError:
            print("reject")


if __name__ == "__main__":
    main()
