import { errors, jwtVerify } from "jose";
import { CopilotError } from "#core/errors";
import type { RuntimeOptions } from "../runtime/options.js";
import type { Variables } from "./environment.js";

const ALGORITHM = "HS256";
/** As long as the hash, which RFC 7518 requires. */
const SECRET_BYTES = 32;
/** The app's clock and ours may differ by this many seconds. */
const CLOCK_TOLERANCE = 30;
/** A token cannot be withdrawn, and an `exp` in milliseconds would last for ever. */
const LONGEST_LIFE = 24 * 3600;

/** Signs a request in by a JSON Web Token that the app's own back end has signed. */
export function readSignIn({ need, text, hide, problems }: Variables): RuntimeOptions["authenticate"] {
  const name = "SIGHTLINE_TOKEN_SECRET";
  const wanted = `at least ${SECRET_BYTES} random characters, such as \`openssl rand -hex 32\` prints`;
  need(name, `the secret with which your app signs its users' tokens: ${wanted}`);
  // Not trimmed, since the app signs with the same variable as it is.
  const secret = text(name);
  const key = new TextEncoder().encode(secret);
  hide(secret?.trim());
  if (secret && key.length < SECRET_BYTES) problems.push(`${name} is too short. It must be ${wanted}.`);
  // Whoever has a public key could then sign tokens.
  if (secret?.includes("-----BEGIN")) problems.push(`${name} is a PEM key. ${ALGORITHM} needs ${wanted}.`);
  const audience = text("SIGHTLINE_TOKEN_AUDIENCE")?.trim() ?? "sightline";
  const checks = { algorithms: [ALGORITHM], audience, requiredClaims: ["sub", "exp"], clockTolerance: CLOCK_TOLERANCE };

  return async (request) => {
    const [, token] = /^Bearer +(.+)$/i.exec(request.headers.get("authorization") ?? "") ?? [];
    if (!token) return null;
    const { payload } = await jwtVerify(token, key, checks).catch((thrown) => refuse(faultOf(thrown)));
    if (typeof payload.sub !== "string" || !payload.sub) refuse('needs the user\'s id as a string in "sub"');
    if (Number(payload.exp) > Date.now() / 1000 + LONGEST_LIFE + CLOCK_TOLERANCE) {
      refuse('lasts more than a day: "exp" is in seconds since 1970');
    }
    return payload.sub;
  };
}

function refuse(fault: string): never {
  throw new CopilotError("unauthorized", `Sign in to use the assistant. The sign-in token ${fault}.`);
}

function faultOf(thrown: unknown): string {
  if (thrown instanceof errors.JWTExpired) return "has expired";
  if (thrown instanceof errors.JOSEAlgNotAllowed) return `is not signed with ${ALGORITHM}`;
  if (thrown instanceof errors.JWSSignatureVerificationFailed) return "is signed with another secret";
  if (thrown instanceof errors.JWTClaimValidationFailed) {
    return `has ${thrown.reason === "missing" ? "no" : "a wrong"} "${thrown.claim}"`;
  }
  return "is not a JSON Web Token";
}
