// The script inside standalone.html, which carries the wasm.
import wasm from "built:wasm";
import { define } from "../element/element.js";

define(async () => wasm);
