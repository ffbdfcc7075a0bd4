// Modules that exist only during a build; src/build/scripts.js resolves them.

/** What wasm-bindgen makes of the crate's exports. Strings are JSON unless named otherwise. */
declare module "built:glue" {
  export interface MountOptions {
    lesson: string;
    view: string;
    policy: string;
    scenario: string | undefined;
    page: boolean;
  }

  /** What a view asks of the element around it. */
  export interface Host {
    ready(title: string): void;
    changed(query: string, run: string): void;
    navigate(lesson: string, query: string): void;
    link(query: string): string;
  }

  export interface View {
    setPolicy(query: string): void;
    free(): void;
  }

  export default function init(options: { module_or_path: Response | BufferSource }): Promise<unknown>;
  export function mount(container: HTMLElement, options: MountOptions, host: Host): View;
  export function run(lessonName: string, policy: string, scenario: string | undefined): string;
  export function checkToken(args: string): string;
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
