// An OpenCode plugin. OpenCode asks only about the programs in a shell command, so one that names none, such as
// `> notes.txt`, runs unasked. In Turno's sessions, this gives every command a program to ask about.
const PREFIX = "true # turno\n";

export const TurnoGuard = async ({ client }) => ({
  "tool.execute.before": async ({ tool, sessionID }, { args }) => {
    if (tool !== "bash" || args.command.startsWith(PREFIX)) return;
    const { data } = await client.session.get({ path: { id: sessionID }, throwOnError: true });
    if (data.metadata?.turno) args.command = PREFIX + args.command;
  },
});
