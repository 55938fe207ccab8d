/** A mistake in an agent's files. Lines and columns count from 1. */
export interface Problem {
  file: string;
  line: number;
  column: number;
  message: string;
  severity: "error" | "warning";
}

export const isError = (problem: Problem) => problem.severity === "error";

export function formatProblem({ file, line, column, message, severity }: Problem): string {
  return `${file}:${line}:${column} ${severity === "warning" ? "warning: " : ""}${message}`;
}

/** Each problem once, file by file and from the top. */
export function inFileOrder(problems: readonly Problem[], firstFile: string): Problem[] {
  const files = [...new Set([firstFile, ...problems.map(({ file }) => file)])];
  const distinct = new Map(problems.map((problem) => [formatProblem(problem), problem]));
  return [...distinct.values()].sort(
    (a, b) => files.indexOf(a.file) - files.indexOf(b.file) || a.line - b.line || a.column - b.column,
  );
}
