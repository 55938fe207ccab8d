/** Where `DATABASE_URL` points, as it may be shown. Throws, without repeating it, if it is not a PostgreSQL URL. */
export function postgresLocation(text: string): string {
  // `pg` takes a user with no host, for a Unix socket, where `URL` does not.
  const whole = text.replace("@/", "@localhost/");
  const url = /^postgres(ql)?:\/\//.test(text) && URL.canParse(whole) ? new URL(whole) : undefined;
  // A bare "/", "?" or "#" in a password would have parts of it taken for the port or the database, which are shown.
  if (!url || url.hash || `${url.pathname}${url.search}`.includes("@")) {
    throw new Error(
      "DATABASE_URL must look like postgres://USER:PASSWORD@HOST:5432/DATABASE, " +
        'with any "@", "/", "?" or "#" in the user or the password percent-encoded.',
    );
  }
  return `postgres://${url.searchParams.get("host") ?? url.host}${url.pathname}`;
}
