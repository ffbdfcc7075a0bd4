// Fills the marked places of index.html, for the app and for its one-file copy.
import { createHash } from "node:crypto";

/** @typedef {{ template: string, css: string, opening: string }} Sources */

/**
 * The app. Its script and wasm both start downloading with the page.
 * @param {Sources} sources
 * @param {string} script
 * @param {string} wasm
 */
export function appPage(sources, script, wasm) {
  const head = `<script src="${script}" defer></script>
    <link rel="preload" href="${wasm}" as="fetch" crossorigin>`;
  return fill(withOpening(sources), "<!--head-->", head);
}

/**
 * The app in one file, under a policy that lets it reach no network.
 * @param {Sources} sources
 * @param {string} script
 */
export function standalonePage(sources, script) {
  const page = fill(withOpening(sources), "</body>", `<script>${script}</script></body>`);
  const hashes = [...page.matchAll(/<script>(.*?)<\/script>/gs)].map(
    ([, code]) => `'sha256-${createHash("sha256").update(code).digest("base64")}'`,
  );
  const policy = `default-src 'none'; script-src ${hashes.join(" ")} 'wasm-unsafe-eval'; style-src 'unsafe-inline'; img-src data:; form-action 'none'`;
  return fill(page, "<!--head-->", `<meta http-equiv="Content-Security-Policy" content="${policy}">`);
}

/** @param {Sources} sources */
function withOpening({ template, css, opening }) {
  const root = `<template shadowrootmode="open"><style>${css}</style><div class="lab page opening">${opening}</div></template>`;
  // Trunk leaves its own tag in. Browsers hash an inline script after turning CRLF into LF.
  const page = template.replaceAll("\r\n", "\n").replace(/ *<link data-trunk.*\n/, "");
  return fill(page, "<!--opening-->", root);
}

/**
 * @param {string} page
 * @param {string} mark
 * @param {string} content
 */
function fill(page, mark, content) {
  if (!page.includes(mark)) throw new Error(`index.html lacks ${mark}`);
  return page.replace(mark, () => content);
}
