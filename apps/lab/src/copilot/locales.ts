import { ar } from "sightline/locales/ar";
import { de } from "sightline/locales/de";
import { es } from "sightline/locales/es";
import { fr } from "sightline/locales/fr";
import { ja } from "sightline/locales/ja";
import { pt } from "sightline/locales/pt";
import { zh } from "sightline/locales/zh";

/** An app imports only those that it needs. English needs none. */
export const LOCALES = { en: undefined, ar, de, es, fr, ja, pt, zh };
