// A client that holds a key, and proves it with DPoP (RFC 9449 §4.2).
import { createHash, randomUUID } from "node:crypto";
import { calculateJwkThumbprint, exportJWK, generateKeyPair, SignJWT } from "jose";

/** A fresh key: its thumbprint, and a function that proves it for one request. */
export async function newHolder() {
  const { publicKey, privateKey } = await generateKeyPair("ES256");
  const jwk = await exportJWK(publicKey);
  return {
    thumbprint: await calculateJwkThumbprint(jwk),
    prove({ method, url, token }) {
      const ath = token && createHash("sha256").update(token).digest("base64url");
      return new SignJWT({ jti: randomUUID(), htm: method, htu: url, ath })
        .setProtectedHeader({ typ: "dpop+jwt", alg: "ES256", jwk })
        .setIssuedAt()
        .sign(privateKey);
    },
  };
}
