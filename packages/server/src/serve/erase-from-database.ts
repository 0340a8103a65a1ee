import { eraseStoredUser } from "../storage/erase-user.js";
import { openDatabase } from "./database.js";
import { type Environment, readVariables, reasonOf, WrongSettings } from "./environment.js";
import { readDatabaseUrl } from "./settings.js";

/** `sightline erase-user`. It needs no other setting than the database. */
export async function eraseFromDatabase(environment: Environment, userId: string): Promise<void> {
  const variables = readVariables(environment);
  variables.need("SIGHTLINE_DATABASE_URL", "the database that holds the chats");
  const url = readDatabaseUrl(variables);
  if (!url) throw new WrongSettings(variables.problems);
  try {
    // A query that meets the same failure rejects with it.
    const { storage, close } = await openDatabase(url, () => {});
    await eraseStoredUser(storage, userId).finally(close);
  } catch (thrown) {
    const problem = `SIGHTLINE_DATABASE_URL names a database that cannot be used: ${reasonOf(thrown)}`;
    throw new WrongSettings([variables.redact(problem)]);
  }
}
