import type { Migration } from "kysely";

export const outbox: Migration = { async up() {} };
