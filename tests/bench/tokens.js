import { fileURLToPath } from "node:url";
import { build } from "esbuild";
import { createHash } from "node:crypto";
import { SignJWT, calculateJwkThumbprint, exportJWK, generateKeyPair, generateSecret } from "jose";
import { changeFigures, quantile, rounded } from "./stopwatch.js";

const EXPECTED = { issuer: "https://id.example", audience: "orders" };
const ALGORITHMS = [...["RS", "PS", "ES", "HS"].flatMap((kind) => [256, 384, 512].map((bits) => kind + bits)), "Ed25519"];

/** A key, and different tokens signed by it, so that no timing can be of a remembered result. */
async function signed(alg, count, more = {}) {
  const secret = alg.startsWith("HS") ? await generateSecret(alg, { extractable: true }) : undefined;
  const { privateKey = secret, publicKey = secret } = secret ? {} : await generateKeyPair(alg);
  const claims = { iss: EXPECTED.issuer, aud: EXPECTED.audience, ...more };
  const sign = (_, index) =>
    new SignJWT({ ...claims, sub: `agent-${index}` }).setProtectedHeader({ alg, kid: "signer" }).setExpirationTime("1h").sign(privateKey);
  return { jwk: { ...(await exportJWK(publicKey)), kid: "signer" }, tokens: await Promise.all(Array.from({ length: count }, sign)) };
}

/** Whole requests, each with an RS256 token and the ES256 proof that it is bound to. */
async function boundRequests(count) {
  const client = await generateKeyPair("ES256");
  const header = { alg: "ES256", typ: "dpop+jwt", jwk: await exportJWK(client.publicKey) };
  const { jwk, tokens } = await signed("RS256", count, { cnf: { jkt: await calculateJwkThumbprint(header.jwk) } });
  const request = async (token, jti) => {
    const claims = { jti: String(jti), htm: "POST", htu: "https://agent.example/a2a", ath: createHash("sha256").update(token).digest("base64url") };
    const proof = await new SignJWT(claims).setProtectedHeader(header).setIssuedAt().sign(client.privateKey);
    return `POST /a2a HTTP/1.1\nHost: agent.example\nAuthorization: DPoP ${token}\nDPoP: ${proof}`;
  };
  return { jwk, tokens: await Promise.all(tokens.map(request)) };
}

/** Times the workbench: the keys being pasted, then each token. */
async function timePastes(bench, keys, tokens) {
  const { page } = await bench.open("workbench");
  for (const [name, value] of Object.entries(EXPECTED)) await page.locator(`input[name=${name}]`).fill(value);
  const pasteAll = async ({ shadowRoot }, [keys, [first, ...tokens]]) => {
    const put = (name, text) => window.timeChange(shadowRoot.querySelector(`textarea[name=${name}]`), text);
    await put("token", first);
    const samples = [await put("keys", keys)];
    for (const token of tokens) {
      samples.push(await put("token", token));
      const { reason } = shadowRoot.querySelector(".verdict").dataset;
      if (reason !== "") throw new Error(`The workbench refused a good token: ${reason}`);
    }
    return samples;
  };
  const [ofKeys, ...ofTokens] = await page.locator("trust-lab").evaluate(pasteAll, [JSON.stringify({ keys }), tokens]);
  await page.close();
  return { ...changeFigures(ofTokens), "pasting the keys": rounded(ofKeys.dom) };
}

/** Times `checkToken` and jose in turn. Each starts from the keys as text. */
async function race([keys, tokens, expected]) {
  const lab = await (await import("./api.js")).load();
  const jose = await import("./jose.js");
  const signer = () => JSON.parse(keys).keys.find(({ kid }) => kid === "signer");
  const kept = signer();
  const contenders = {
    checkToken(token) {
      const { accepted, message } = lab.checkToken({ token, keys, ...expected });
      if (!accepted) throw new Error(message);
    },
    jose: (token) => jose.jwtVerify(token, signer(), expected),
    "jose, key kept": (token) => jose.jwtVerify(token, kept, expected),
  };
  const samples = {};
  for (const token of tokens) {
    for (const [name, verify] of Object.entries(contenders)) {
      const start = performance.now();
      await verify(token);
      (samples[name] ??= []).push(performance.now() - start);
    }
  }
  return samples;
}

async function racePage(bench) {
  const entryPoints = [fileURLToPath(import.meta.resolve("jose"))];
  const { outputFiles } = await build({ entryPoints, bundle: true, format: "esm", write: false });
  bench.server.files["jose.js"] = outputFiles[0].text;
  const { page } = await bench.open();
  return async (keys, tokens) => {
    const samples = await page.evaluate(race, [JSON.stringify({ keys }), tokens, EXPECTED]);
    return Object.fromEntries(Object.entries(samples).map(([name, times]) => [name, quantile(times)]));
  };
}

export async function paste(bench) {
  const rows = {};
  for (const alg of ["RS256", "ES256"]) {
    const { jwk, tokens } = await signed(alg, 51);
    rows[alg] = await timePastes(bench, [jwk], tokens);
  }
  const bound = await boundRequests(51);
  rows["request with DPoP"] = await timePastes(bench, [bound.jwk], bound.tokens);
  const { jwk, tokens } = await signed("RS256", 51);
  const log = "2027-01-01 12:00:00 INFO served GET /health in 3 ms\n".repeat(1150);
  rows["in a 60 kB log"] = await timePastes(bench, [jwk], tokens.map((token) => log + token));
  return { title: "Pasted token to verdict in the DOM, ms, over 50 tokens", rows };
}

export async function algorithms(bench) {
  const time = await racePage(bench);
  const rows = {};
  for (const alg of ALGORITHMS) {
    const { jwk, tokens } = await signed(alg, 100);
    rows[alg] = await time([jwk], tokens);
  }
  return { title: "One verification in the same page, ms, median of 100 tokens", rows };
}

export async function keys(bench) {
  const time = await racePage(bench);
  const rows = {};
  for (const alg of ["RS256", "ES256"]) {
    const { jwk, tokens } = await signed(alg, 21);
    // Making a thousand RSA keys takes minutes, so the others are a few keys under many ids.
    const others = await Promise.all(Array.from({ length: 8 }, () => signed(alg, 0)));
    for (const count of [1, 100, 1000]) {
      const other = (_, index) => ({ ...others[index % others.length].jwk, kid: `key-${index}` });
      const set = [...Array.from({ length: count - 1 }, other), jwk];
      const { checkToken } = await time(set, tokens);
      rows[`${alg}, ${count}`] = { ...(await timePastes(bench, set, tokens)), checkToken };
    }
  }
  return { title: "Key sets by size, ms: pasted token to verdict over 20 tokens, and checkToken's median", rows };
}
