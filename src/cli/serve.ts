import { Command } from "commander";

export const serveCommand = new Command("serve")
  .description("answer calls from Twilio and from the studio")
  .argument("<dir...>", "an agent's folder")
  .option("--watch", "pick up edits for new calls")
  .action(async (agents: string[], { watch }: { watch?: true }) => {
    const { serve } = await import("../office/serve.ts");
    const server = await serve({ agents, watch });
    const stopping = new Promise((resolve) => process.once("SIGINT", resolve).once("SIGTERM", resolve));
    console.log(`Turno is answering for ${server.names.join(", ")}.`);
    console.log(`Phone it from your browser: ${server.pageUrl}`);

    await stopping;
    await server.close();
    process.exit(0);
  });
