export interface Lab {
  run(lesson: string, policy?: object, scenario?: object | string): any;
  checkToken(args: object): any;
  checkEndpoint(args: object): any;
  testKit(args: object): any;
}

/** Loads the wasm, once. Every call on the result is synchronous. */
export function load(): Promise<Lab>;
