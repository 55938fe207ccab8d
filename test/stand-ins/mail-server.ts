// A real SMTP server on a loopback port, which asks for a password and offers no TLS.
import { once } from "node:events";
import type { AddressInfo } from "node:net";
import { buffer } from "node:stream/consumers";
import PostalMime, { type Email } from "postal-mime";
import { SMTPServer } from "smtp-server";

export const MAIL_PASSWORD = "p@ss/word";

export class MailServer {
  url = "";
  logins = 0;
  readonly mails: (Email & { recipients: string[] })[] = [];
  /** For one e-mail each: a reply code to refuse it with, or no reply at all. */
  readonly faults: (number | "hang")[] = [];
  readonly #server = new SMTPServer({
    disabledCommands: ["STARTTLS"],
    allowInsecureAuth: true,
    disableReverseLookup: true,
    closeTimeout: 1,
    onAuth: ({ username, password }, _, done) => {
      this.logins++;
      if (password === MAIL_PASSWORD) done(null, { user: username });
      else done(new Error(`${password} is wrong`));
    },
    onData: async (stream, { envelope }, done) => {
      const mail = await PostalMime.parse(await buffer(stream));
      const fault = this.faults.shift();
      if (fault === "hang") return;
      if (fault) return done(Object.assign(new Error(`no, ${MAIL_PASSWORD}`), { responseCode: fault }));
      this.mails.push({ ...mail, recipients: envelope.rcptTo.map(({ address }) => address) });
      done();
    },
  });

  async start(host = "127.0.0.1"): Promise<this> {
    this.#server.on("error", () => {}); // A client may leave at any point.
    const listener = this.#server.listen(0, host);
    await once(listener, "listening");
    this.url = `smtp://turno:${encodeURIComponent(MAIL_PASSWORD)}@${host}:${(listener.address() as AddressInfo).port}`;
    return this;
  }

  close(): Promise<void> {
    return new Promise((closed) => this.#server.close(closed));
  }
}
