// An issuer for what the kit does not cover: any algorithm and expiry, and keys served over https.
import { execFileSync } from "node:child_process";
import { once } from "node:events";
import { mkdtempSync, readFileSync, rmSync } from "node:fs";
import { createServer } from "node:https";
import { tmpdir } from "node:os";
import { join } from "node:path";
import { exportJWK, generateKeyPair, generateSecret, SignJWT } from "jose";

/** A fresh key: the JWK that verifies it, and a function that signs claims with it. */
export async function signer(alg) {
  const secret = alg.startsWith("HS") && (await generateSecret(alg, { extractable: true }));
  const { publicKey = secret, privateKey = secret } = secret ? {} : await generateKeyPair(alg);
  return {
    jwk: { ...(await exportJWK(publicKey)), kid: alg, alg },
    sign: (claims, header) => new SignJWT(claims).setProtectedHeader({ alg, kid: alg, ...header }).sign(privateKey),
  };
}

/** Serves `documents`, by path, on loopback. `trust` is the environment that trusts its certificate. */
export async function serveHttps(documents) {
  const cwd = mkdtempSync(join(tmpdir(), "trust-lab-issuer-"));
  const run = (line) => execFileSync(line.split(" ")[0], line.split(" ").slice(1), { cwd, stdio: "pipe" });
  run(
    "openssl req -x509 -newkey rsa:2048 -nodes -keyout key.pem -out cert.pem -days 1 -subj /CN=loopback" +
      " -addext subjectAltName=IP:127.0.0.1 -addext basicConstraints=critical,CA:FALSE",
  );
  run("keytool -importcert -noprompt -file cert.pem -keystore trust.p12 -storepass loopback");
  const cert = join(cwd, "cert.pem");

  const server = createServer({ key: readFileSync(join(cwd, "key.pem")), cert: readFileSync(cert) }, (request, response) => {
    const document = documents[request.url];
    response.writeHead(document ? 200 : 404, { "content-type": "application/json" }).end(JSON.stringify(document));
  });
  await once(server.listen(0, "127.0.0.1"), "listening");
  return {
    origin: `https://127.0.0.1:${server.address().port}`,
    trust: {
      SSL_CERT_FILE: cert,
      NODE_EXTRA_CA_CERTS: cert,
      JAVA_TOOL_OPTIONS: `-Djavax.net.ssl.trustStore=${join(cwd, "trust.p12")} -Djavax.net.ssl.trustStorePassword=loopback`,
    },
    close() {
      server.close();
      rmSync(cwd, { recursive: true });
    },
  };
}
