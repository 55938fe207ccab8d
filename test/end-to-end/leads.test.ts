import { writeFileSync } from "node:fs";
import { join } from "node:path";
import Sqlite from "better-sqlite3";
import { expect, it } from "vitest";
import { clinic, hook, receiver, sending, started } from "../adapters/notify/fixtures.ts";
import { MailServer } from "../stand-ins/mail-server.ts";
import { TwilioMessages } from "../stand-ins/twilio-messages.ts";
import { eventually, Turno } from "./turno.ts";

function chatting(notify: object, env: object): Turno {
  const turno = new Turno(env);
  const steps = [
    { ask: "Your name?", expect: "name", into: "name" },
    { notify: "{{ name }} wants a quote." },
    { ask: "Which day?", expect: "date", into: "day" },
  ];
  const agent = { name: "Clinic", numbers: "+12025550100", notify, flows: { main: { steps } } };
  writeFileSync(join(turno.folder, "agent.yaml"), JSON.stringify(agent));
  return turno;
}

it("e-mails what a caller gave before hanging up, and then exits", async () => {
  const mail = await started(new MailServer().start());
  const turno = chatting({ email: "owner@example.com" }, { SMTP_URL: mail.url });
  expect(await turno.run(["chat", "."], "Sam Reed\n")).toMatchObject({ code: 0, stderr: "" });
  expect(mail.mails.map(({ subject }) => subject).sort()).toEqual([
    "Clinic: callback for Sam Reed",
    "Clinic: lead from Sam Reed",
  ]);
});

it("after a kill in mid-delivery, repeats a webhook and lists a text as in doubt", async () => {
  const [crm, twilio] = [await receiver(), await started(new TwilioMessages().start())];
  crm.events.next({ fault: "hang" });
  twilio.messages.next({ fault: "hang" });
  const notify = [hook(crm), { sms: "+12025550199" }];
  const turno = chatting(notify, twilio.env);
  const { child, exited } = turno.start(["chat", "."]);
  child.stdin.write("Sam Reed\n");
  await eventually(() => expect([crm.requests.length, twilio.requests.length]).toEqual([1, 1]));
  child.kill("SIGKILL");
  await exited;

  // The dead process's hold on them runs out.
  new Sqlite(join(turno.data, "turno.db")).exec("update outbox set due_at = '2000'").close();
  const { store, failures } = await sending(clinic(notify, twilio.env), {}, { TURNO_DATA: turno.data });
  expect(await failures()).toMatchObject([
    { to: "sms +12025550199", cause: expect.stringContaining("may have been sent") },
  ]);
  await store.close();
  expect(crm.events.requests).toEqual(Array(2).fill(crm.events.requests[0]));
  expect(twilio.requests).toHaveLength(1);
});
