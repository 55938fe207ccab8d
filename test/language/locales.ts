import type { Locale } from "../../src/language/types.ts";

/** A Monday morning. */
const now = "2026-03-02T09:00";

export const en: Locale = { language: "en", region: "US", now };
export const es: Locale = { language: "es", region: "MX", now };
export const ru: Locale = { language: "ru", region: "RU", now };
