// embed/trust-lab.js and app.js: classic scripts that fetch only the parts that a page needs.
import { define } from "../element/element.js";
import { fetchMain, prefetch } from "../parts.js";

define(fetchMain, prefetch);
