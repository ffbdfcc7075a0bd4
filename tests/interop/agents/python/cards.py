"""What the SDK makes of each Card in question.json. Its HTTP client is a stub."""

import asyncio
import json
import logging
from contextlib import suppress
from pathlib import Path

import httpx
from a2a.client import A2ACardResolver, ClientConfig, ClientFactory
from a2a.utils.signing import create_agent_card_signer, create_signature_verifier
from cryptography.hazmat.primitives.serialization import load_pem_private_key

logging.disable(logging.CRITICAL)
question = json.loads(Path("question.json").read_text())
keys = {kid: load_pem_private_key(key["pem"].encode(), None) for kid, key in question["keys"].items()}
algorithms = [key["alg"] for key in question["keys"].values()]


def public_key(kid, _jku):
    return keys[kid].public_key()


async def answer(job):
    result = {"usable": False, "verifies": False}
    transport = httpx.MockTransport(lambda _: httpx.Response(200, text=job["card"]))
    async with httpx.AsyncClient(transport=transport) as client:
        try:
            card = await A2ACardResolver(client, "https://agent.example").get_agent_card()
        except Exception:  # noqa: BLE001 - whatever it throws, the Card is of no use
            return result
        with suppress(Exception):
            ClientFactory(ClientConfig(httpx_client=client)).create(card)
            result["usable"] = True
    with suppress(Exception):
        create_signature_verifier(public_key, algorithms)(card)
        result["verifies"] = True
    if kid := job.get("kid"):
        header = {"alg": question["keys"][kid]["alg"], "kid": kid, "typ": "JOSE"}
        with suppress(Exception):
            made = create_agent_card_signer(keys[kid], header)(card).signatures[-1]
            result["signature"] = {"protected": made.protected, "signature": made.signature}
    return result


async def main():
    Path("answers.json").write_text(json.dumps([await answer(job) for job in question["jobs"]]))


asyncio.run(main())
