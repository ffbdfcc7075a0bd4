// trust-lab.js: a classic script, with the whole wasm beside it.
import { download } from "../download.js";
import { define } from "../element/element.js";
import { besideScript } from "../script.js";

define(async () => download(besideScript("trust_lab_bg.wasm")));
