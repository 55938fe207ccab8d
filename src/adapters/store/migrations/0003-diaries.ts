import type { Migration } from "kysely";

export const diaries: Migration = { async up() {} };
