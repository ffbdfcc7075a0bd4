/** Loads the wasm, once. Every call on the result is synchronous. */
export function load(): Promise<Lab>;

/** A bad token, key or URL is a result. A misuse throws an `Error` that names the valid choices. */
export interface Lab {
  /** Decides every case of a lesson. A key left out of the policy keeps its opening value. */
  run(lesson: "tokens", policy?: TokenPolicy, scenario?: Scenario | string): TokenRun;
  run(lesson: "delegation", policy?: DelegationPolicy): DelegationRun;
  run(lesson: "publication", policy?: PublicationPolicy): PublicationRun;
  run(lesson: "call", policy?: CallPolicy): CallRun;
  run(lesson: "card", policy?: CardPolicy): CardRun;
  /** Would a receiver with these keys and expectations accept this token? */
  checkToken(question: TokenQuestion): TokenResult;
  /** Is this Agent Card valid and safe to publish, what does its signature cover, and who can use it? */
  checkCard(question: CardQuestion): CardResult;
  /** Would the registry send its challenge to this endpoint? Nothing is resolved or contacted. */
  checkEndpoint(question: EndpointQuestion): EndpointResult;
  /** Good and bad tokens for a policy, each with the decision that it is due. */
  testKit(settings: KitSettings): TestKit;
  /** Fresh keys to pin in a test deployment, for `testKit` to sign with later. */
  testKeys(settings?: { algorithms?: readonly Algorithm[] }): { jwks: Jwks; privateKeys: object };
  /** A safe policy as one library's code. Throws when the policy has a hole. */
  exportPolicy(settings: ExportSettings): { name: string; version: string; code: string };
  /** A safe policy as a complete guard for an agent on one A2A SDK. Throws when the policy has a hole. */
  exportGuard(settings: GuardSettings): { files: { name: string; code: string }[] };
}

export type Algorithm = `${"RS" | "PS" | "ES" | "HS"}${256 | 384 | 512}` | "EdDSA" | "Ed25519";

export interface Jwks {
  keys: Record<string, unknown>[];
}

export interface Check {
  name: string;
  status: "passed" | "failed" | "skipped";
  evidence: string;
  fix: string | null;
}

export interface Verdict {
  /** A stable snake_case code; null on acceptance. */
  reason: string | null;
  /** The sentence that a reader sees. */
  message: string;
  checks: Check[];
}

export interface TokenPolicy {
  signature?: "verify" | "decode";
  algorithms?: "allow-list" | "header";
  keys?: "pinned" | "jku";
  audience?: boolean;
  /** Whole seconds from 0 to 300. */
  leeway?: number;
}

export interface DelegationPolicy {
  kind?: boolean;
  audience?: boolean;
  scope?: boolean;
  actor?: boolean;
  proof?: "ignore" | "if-sent" | "if-bound" | "always";
  request?: boolean;
  replay?: boolean;
}

export interface PublicationPolicy {
  identity?: "principal" | "card-owner";
  claim?: "first" | "last";
  proof?: "challenge" | "none";
  challenge?: "single-use" | "reusable";
  redirects?: "reject" | "follow";
  credentials?: "reject" | "allow";
  destination?: "pinned" | "resolve-twice" | "name-only";
  allowlist?: readonly string[] | string;
  resolution?: "release" | "latest";
  legacy?: "unverified" | "upgrade";
}

export interface CardPolicy {
  signature?: "required" | "if-present" | "ignore";
  keys?: "pinned" | "jku";
  readings?: "each" | "pruned" | "as-served";
  coverage?: boolean;
  https?: boolean;
  credential?: boolean;
}

export type CallPolicy = {
  [Key in "signature" | "replay" | "audience" | "release" | "revocation" | "skill" | "tenant"]?: boolean;
};

export interface Row extends Verdict {
  id: string;
  label: string;
  legitimate: boolean;
  accepted: boolean;
  correct: boolean;
}

export interface Run<Policy = TokenPolicy | DelegationPolicy | PublicationPolicy | CardPolicy | CallPolicy, Case = Row> {
  /** The policy that was applied, with every key. */
  policy: Required<Policy>;
  rows: Case[];
  /** In order of `at`, which is in seconds from 0 to 60. `row` is the id of a row. */
  events: { at: number; row: string | null; text: string }[];
  metrics: { accepted: number; rejected: number; wronglyAccepted: number; wronglyRejected: number };
}

export type PublicationRun = Run<PublicationPolicy>;

export interface CardRun extends Run<CardPolicy, Row & { card: Record<string, unknown> }> {
  /** The publisher's keys, which the client pins. */
  jwks: Jwks;
}

export interface CallRow extends Row {
  token: string;
  /** The HTTP status of the answer. */
  status: number;
  refusedBy: string | null;
}

/** What it takes to check a run's tokens elsewhere. */
export interface Receiver {
  jwks: Jwks;
  /** The receiver's clock, in Unix seconds. */
  now: number;
}

export interface CallRun extends Run<CallPolicy, CallRow>, Receiver {}

export interface DelegationRow extends Row {
  token: string;
  /** The DPoP proof that came with it. */
  proof: string | null;
  /** The HTTP status of the answer. */
  status: number;
}

export interface DelegationRun extends Run<DelegationPolicy, DelegationRow>, Receiver {
  /** The request that every call is, to compare a proof with. */
  method: string;
  url: string;
}

export interface TokenRun extends Run<TokenPolicy, Row & { token: string }>, Receiver {}

/** An author's own cast for the token lesson. scenario.schema.json has the limits. */
export interface Scenario {
  $schema?: string;
  version: 1;
  receiver: { name: string; audience: string };
  issuer: string;
  policy?: TokenPolicy;
  requests: readonly {
    label: string;
    legitimate: boolean;
    made?: "issuer" | "self-signed" | "edited" | "unsigned";
    algorithm?: "ES256" | "RS256";
    /** `iat`, `nbf` and `exp` are seconds from the receiver's clock. A null takes a claim out. */
    claims?: Record<string, unknown>;
    /** Laid over the claims after signing, when `made` is `edited`. */
    edits?: Record<string, unknown>;
  }[];
}

export interface TokenQuestion {
  /** Text as pasted, such as a header line, an OAuth response or a whole request. */
  token: string;
  /** A JWKS, a JWK or PEM. */
  keys?: string | object;
  /** A shared secret, for HS256, HS384 and HS512. */
  secret?: string;
  /** How `secret` spells its bytes; "text" by default. */
  secretEncoding?: "text" | "base64" | "hex";
  /** One name, or several. No token is accepted until this is given, or waived with `false`. */
  issuer?: string | readonly string[] | false;
  /** One name, or several. No token is accepted until this is given, or waived with `false`. */
  audience?: string | readonly string[] | false;
  /** The claim that must hold the audience; "aud" by default. */
  audienceClaim?: "aud" | "client_id";
  /** The kind of token to take; "access" by default. */
  kind?: "access" | "id";
  /** All are required. */
  scopes?: readonly string[];
  /** By default, those that fit the keys. */
  algorithms?: readonly Algorithm[];
  /** Whole seconds; 30 by default. */
  leeway?: number;
  /** Unix seconds, or an ISO 8601 date or time; the system's clock by default. */
  now?: number | string;
  /** A DPoP proof, for a token that is bound to a key. */
  proof?: string;
  /** The method of the request that the proof came with. */
  method?: string;
  /** The URL of the request that the proof came with. */
  url?: string;
  /** The client's certificate as PEM, for a token that is bound to one. */
  certificate?: string;
}

export interface TokenResult extends Verdict {
  accepted: boolean;
  /** Whether the first failure is only that something has yet to be given or chosen. */
  incomplete: boolean;
  signature: "valid" | "invalid" | "unchecked";
  /** What is worth knowing but decides nothing. */
  remarks: string[];
  header: Record<string, unknown> | null;
  /** Decoded even when refused, so trust them only if `accepted`. Very large numbers are text. */
  claims: Record<string, unknown> | null;
  /** When the text holds several tokens: call again with one of these. */
  candidates?: { name: string | null; token: string }[];
}

export interface CardQuestion {
  /** Text as pasted, or the Card as an object. */
  card: string | object;
  /** The publisher's JWKS, JWK or PEM. A signature's `jku` is never followed. */
  keys?: string | object;
  /** Where the Card is served: an origin, or any URL on it. */
  origin?: string;
}

export interface CardFinding {
  /** A stable snake_case code. */
  code: string;
  severity: "error" | "warning" | "note";
  /** Such as `skills[0].tags`; empty for the whole Card. */
  path: string;
  message: string;
  fix: string;
}

export interface SdkVerdict {
  /** The version of the SDK that this is true of. */
  version: string;
  /** Whether it parses the Card and finds an interface, with its defaults; null if that cannot be told. */
  usable: boolean | null;
  /** Whether its verifier accepts a signature; null if none could be tried. */
  verifies: boolean | null;
}

export interface CardResult {
  /** By its shape, whatever it claims; null if there is no Card. */
  version: "1.0" | "0.3" | null;
  /** Whether no finding is an error. To trust a Card, also require `signature === "valid"`. */
  valid: boolean;
  /** The verdict in a sentence or two. */
  message: string;
  /** The gravest first. */
  findings: CardFinding[];
  signature: "valid" | "partial" | "invalid" | "absent" | "unchecked";
  /** With "partial": the paths that matter, and that no valid signature covers. */
  unsigned: string[];
  sdks: { python: SdkVerdict; js: SdkVerdict; go: SdkVerdict };
  /** JSON text in 1.0's shape, without signatures; null if there is no Card. */
  repaired: string | null;
  /** What the repair changed. */
  changes: string[];
  /** What the repair leaves for the Card's author to decide. */
  decisions: string[];
}

export interface EndpointQuestion {
  url: string;
  /** What the host name resolves to. */
  addresses?: readonly string[];
  /** Exact host names that may have private or loopback addresses. */
  allowlist?: readonly string[];
}

export interface EndpointResult extends Verdict {
  allowed: boolean;
  origin: string | null;
  challengeUrl: string | null;
}

export interface KitSettings {
  issuer: string | readonly string[];
  audience: string | readonly string[];
  /** "aud" by default. */
  audienceClaim?: "aud" | "client_id";
  /** "access" by default. */
  kind?: "access" | "id";
  /** All are required. */
  scopes?: readonly string[];
  /** Laid over every token's claims before its flaw is applied. A null takes a claim out. */
  claims?: Readonly<Record<string, unknown>>;
  /** ES256 by default. */
  algorithms?: readonly Algorithm[];
  leeway?: number;
  now?: number;
  /** From `testKeys`. Without them the keys are fresh, and thrown away. */
  privateKeys?: object | string;
}

export interface TestKit {
  /** Text or a list, as it was given. */
  issuer: string | string[];
  audience: string | string[];
  audienceClaim: "aud" | "client_id";
  kind: "access" | "id";
  scopes: string[];
  algorithms: Algorithm[];
  leeway: number;
  now: number;
  /** The seconds that each case keeps from the edge of the leeway. */
  margin: number;
  /** With an HS algorithm, it holds the shared secret. */
  jwks: Jwks;
  cases: { id: string; token: string; expect: "accept" | "reject"; why: string; fix: string }[];
  /** What the kit does not test, and how to fix each library's clock. */
  notes: string[];
}

export interface GuardSettings extends Omit<ExportSettings, "library"> {
  sdk: "python" | "js" | "go" | "java";
}

export interface ExportSettings {
  library: "nimbus" | "spring" | "pyjwt" | "jose" | "golang-jwt" | "jsonwebtoken";
  issuer: string | readonly string[];
  audience: string | readonly string[];
  audienceClaim?: "aud" | "client_id";
  kind?: "access" | "id";
  /** A token needs all of them. */
  scopes?: readonly string[];
  algorithms?: readonly Algorithm[];
  leeway?: number;
  /** Where the code finds the pinned JWKS: a file path, an https URL, or an http URL on loopback. */
  jwks: string;
}
