// Light or dark. The page follows the system until the user picks the other one.
const STORED_AS = "turno-theme";
const root = document.documentElement;

export const systemIsDark = matchMedia("(prefers-color-scheme: dark)");

export const isDark = () => (root.dataset.theme ? root.dataset.theme === "dark" : systemIsDark.matches);

/** A browser that is told to keep no site data throws at the mere mention of its storage. */
function withStorage(use: (storage: Storage) => void): void {
  try {
    use(localStorage);
  } catch {}
}

export function restoreTheme(): void {
  withStorage((storage) => {
    root.dataset.theme = storage.getItem(STORED_AS) ?? "";
  });
}

export function toggleTheme(): void {
  const other = isDark() ? "light" : "dark";
  const choice = (other === "dark") === systemIsDark.matches ? "" : other;
  root.dataset.theme = choice;
  withStorage((storage) => storage.setItem(STORED_AS, choice));
}
