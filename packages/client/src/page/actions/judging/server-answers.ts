// What the answers to a step's own requests say of it.
import { isRead, mayBeAnalytics } from "../../activity/background-requests.js";
import type { FollowedRequest } from "../../activity/follow-requests.js";
import type { PageRequest } from "../../activity/requests.js";
import { StepFailure } from "../step-context.js";

const PICTURE = /(\.(png|jpe?g|gif|webp|svg|ico)|\/(avatar|thumbnail|favicon)s?)$/i;

const hasFailed = ({ status, isRefused = false }: PageRequest): boolean =>
  status === 0 || Number(status) >= 400 || isRefused;
const hasSucceeded = (request: PageRequest): boolean => request.status !== undefined && !hasFailed(request);

function inWords({ status }: PageRequest): string {
  if (!status) return "no answer";
  return status < 400 ? "an error in its answer" : `status ${status}`;
}

/** Without those that the app has sent again, as it does once it has renewed a token. */
function lastTries(followed: readonly FollowedRequest[]): PageRequest[] {
  const own = followed.filter(({ owner }) => owner !== "familiar").map(({ request }) => request);
  const isRetry = (one: PageRequest, of: PageRequest): boolean =>
    one.startedAt > of.startedAt &&
    one.address === of.address &&
    one.method === of.method &&
    one.variant === of.variant;
  return own.filter((request) => !followed.some(({ request: other }) => isRetry(other, request)));
}

/** A gateway that gives up does not know what became of the request. */
export function mayHaveArrived(status: number): boolean {
  return [0, 502, 504].includes(status);
}

export function hasWritten(followed: readonly FollowedRequest[]): boolean {
  return lastTries(followed).some((request) => !isRead(request) && !mayBeAnalytics(request) && !hasFailed(request));
}

export function refusedWrite(followed: readonly FollowedRequest[]): StepFailure | undefined {
  const isUnheard = (one: PageRequest): boolean => mayBeAnalytics(one) && (!one.status || one.status === 404);
  const writes = lastTries(followed).filter((one) => !isRead(one) && !isUnheard(one));
  // An app also cancels a search that a newer one replaces.
  const isGivenUp = ({ status, endedAt, address }: PageRequest, at: number): boolean =>
    status === undefined && endedAt !== undefined && !writes.slice(at + 1).some((one) => one.address === address);
  const refused = writes.find(hasFailed) ?? writes.find(isGivenUp);
  if (!refused) return undefined;
  if (mayHaveArrived(refused.status ?? 0)) {
    return new StepFailure(`The app tried to save, and got ${inWords(refused)}.`, [], "doubtful");
  }
  const rest = hasWritten(followed) ? " Another request of this step was accepted." : "";
  const advice = "The page may still show it as saved. Tell the person, unless the page says what to correct.";
  return new StepFailure(`The app's server refused it, with ${inWords(refused)}.${rest} ${advice}`);
}

/** A page that could not fetch the next record may still show the last one. */
export function failedRead(followed: readonly FollowedRequest[], isField: boolean): StepFailure | undefined {
  const requests = lastTries(followed).filter(({ address }) => !PICTURE.test(address));
  // "Not found" is also how a server says that a name is free, or that an optional part is missing.
  const mayLack = isField || requests.some(hasSucceeded);
  const failed = requests.find((one) => isRead(one) && hasFailed(one) && !(mayLack && one.status === 404));
  const message = failed && `The app asked its server and got ${inWords(failed)}, so the page may be out of date.`;
  return message ? new StepFailure(message, [], "doubtful") : undefined;
}
