import type { ProviderMetadata } from "#core/messages";

/** Merges each provider's own fields. Later values win, and undefined ones are skipped. */
export function mergeMetadata(...layers: (ProviderMetadata | undefined)[]): ProviderMetadata {
  const merged: ProviderMetadata = {};
  for (const [provider, fields] of layers.flatMap((layer) => Object.entries(layer ?? {}))) {
    merged[provider] = { ...merged[provider], ...JSON.parse(JSON.stringify(fields ?? {})) };
  }
  return merged;
}
