// Modules that exist only during a build; tools/scripts.js resolves them.

/** What wasm-bindgen makes of the crate's exports. Strings are JSON unless named otherwise. */
declare module "built:glue" {
  export interface Attributes {
    lesson: string;
    view: string;
    policy: string;
    scenario: string | undefined;
    page: boolean;
  }

  /** What a view asks of the element around it. */
  export interface Host {
    changed(query: string, run: string): void;
    link(query: string): string;
    /** The policy that Reset returns to. */
    opening(): string;
  }

  export interface View {
    title(): string;
    setPolicy(query: string): void;
    free(): void;
  }

  /** An element's pages, with all that the reader has done on them. */
  export class Book {
    /** Rejects with what is wrong with the attributes, or with nothing if a download failed. */
    open(attributes: Attributes, progress: (done: number, all: number) => boolean): Promise<void>;
    mount(container: HTMLElement, attributes: Attributes, host: Host): View | undefined;
    free(): void;
  }

  export default function init(options: { module_or_path: Response | BufferSource }): Promise<unknown>;
  export function run(lessonName: string, policy: string, scenario: string | undefined): string;
  export function checkToken(args: string): string;
  export function checkCard(args: string): string;
  export function describeCard(args: string, isServed: boolean): string;
  export function fetchCard(args: string, send: (request: string) => Promise<string>): Promise<string>;
  export function checkEndpoint(args: string): string;
  export function checkAgent(args: string, send: (request: string) => Promise<string>): Promise<string>;
  export function testKit(args: string): string;
  export function testKeys(args: string): string;
  export function exportPolicy(args: string): string;
  export function exportGuard(args: string): string;
}

declare module "built:css" {
  const text: string;
  export default text;
}

declare module "built:wasm" {
  const bytes: Uint8Array<ArrayBuffer>;
  export default bytes;
}

declare module "built:manifest" {
  /** The files of the split build. `folder` leads to them from the script. */
  const manifest: {
    folder: string;
    main: string;
    /** The hash in every file's name. */
    build: string;
    /** Each is a file, named for its first module, with the parts that need it. */
    packs: { parts: string[]; modules: [name: string, length: number][] }[];
  };
  export default manifest;
}
