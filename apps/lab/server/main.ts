import { TRANSPORTS, type Transport } from "../shared/transports.js";
import { isDemo } from "./models.js";
import { startLab } from "./start-lab.js";

const { env } = process;
const port = Number(env.PORT || 5173);
if (!Number.isInteger(port) || port < 0 || port > 65_535) {
  console.error(`PORT must be a whole number from 0 to 65535, not "${env.PORT}".`);
  process.exit(1);
}

const lab = await startLab({ port, env }).catch((error: Error) => {
  console.error(error.message);
  process.exit(1);
});
console.log(`\nSightline Feature Lab: ${lab.url}\n`);
for (const [transport, { label, keyName }] of Object.entries(TRANSPORTS)) {
  const [withKey, without] = transport === "local" ? [env[keyName], "off"] : ["the real service", "scripted demo"];
  const source = isDemo(transport as Transport, env) ? `${without} (no ${keyName})` : withKey;
  console.log(`  ${label.padEnd(18)}${source}`);
}

for (const signal of ["SIGINT", "SIGTERM"]) process.once(signal, () => void lab.close().finally(() => process.exit()));
