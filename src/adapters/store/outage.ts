/** PostgreSQL's own code for it. */
export const CONNECTION_FAILURE = "08006";

const SQLITE = /^SQLITE_(BUSY|LOCKED|FULL|IOERR|CANTOPEN|READONLY|NOMEM|PROTOCOL)/;
/** Connection, read-only standby or idle transaction, deadlock, resources, lock, shutdown or timeout, and I/O. */
const POSTGRES = /^(08|25|40|53|55|57|58)/;

/** Whether the database is at fault and not the record, so that the same write may succeed later. */
export function isOutage(error: unknown): boolean {
  const { code = "" } = error as NodeJS.ErrnoException;
  return SQLITE.test(code) || POSTGRES.test(code);
}
