import type { Command } from "commander";
import { enableService, SERVICE, writeService } from "../../adapters/desktop/service.ts";
import { packageFile } from "../../package-file.ts";
import { shellWord } from "../shell.ts";

function hotkeyHelp(trigger: string): string {
  return `Bind a hotkey to this command:
  ${trigger}

GNOME     Settings > Keyboard > View and Customize Shortcuts > Custom Shortcuts
KDE       System Settings > Keyboard > Shortcuts > Add New > Command or Script
sway      In ~/.config/sway/config:
            bindsym --no-repeat Mod4+z exec ${trigger}
i3        In ~/.config/i3/config:
            bindsym --release Mod4+z exec --no-startup-id ${trigger}
Hyprland  In ~/.config/hypr/hyprland.conf:
            bind = SUPER, Z, exec, ${trigger}`;
}

async function install(): Promise<void> {
  // Whole paths, since neither systemd nor a desktop has the shell's PATH.
  const args = [packageFile("bin/turno.js"), "assistant"];
  const daemon = [process.execPath, ...args].map(shellWord).join(" ");
  console.log(`Wrote ${await writeService(process.execPath, args)}`);
  console.log(
    (await enableService())
      ? `It is enabled and started. Its log: journalctl --user -u ${SERVICE}`
      : `No systemd answers for this user, so it is not enabled. Have your desktop run this at login:\n  ${daemon}`,
  );
  console.log(`\n${hotkeyHelp(`${daemon} trigger`)}`);
}

export function addInstallCommand(assistant: Command): void {
  assistant
    .command("install")
    .description("run the assistant at login, and show how to bind its hotkey")
    .action(install);
}
