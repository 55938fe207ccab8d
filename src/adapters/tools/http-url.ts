// Fills in a URL's template so that a value stays in the path segment or query value where the designer put it.
import { randomUUID } from "node:crypto";
import { Tokenizer, TypeGuards } from "liquidjs";
import { renderText, type Scope } from "../../dialog/template.ts";

/** Surrounds the designer's own text while it is rendered, also within an `if`. No value can guess it. */
const FENCE = randomUUID();
/** Shows where a value begins, even an empty one. */
const VALUE = "\0";

/** A request that cannot be built. The message quotes nothing, so it is safe to journal. */
export class BadRequest extends Error {}

export function renderUrl(template: string, scope: Scope): URL {
  const marked = renderText(fenced(template.trim()), scope)
    .split(FENCE)
    .map((piece, i) => (i % 2 || !piece ? piece : VALUE + encodeURIComponent(piece.replaceAll(VALUE, ""))))
    .join("")
    // The checks must see what the URL's parser will, and that drops these.
    .replace(/[\t\n\r]/g, "");
  const address = marked.replaceAll(VALUE, "");
  const path = marked.replace(/[?#].*/s, "");
  if (!/^https?:\/\/[^/\\\0]+(\/|$)/i.test(path) || !URL.canParse(address)) {
    throw new BadRequest("the URL must start with http:// or https:// and a fixed host");
  }
  for (const segment of path.split(/[/\\]/)) {
    if (segment.includes(VALUE) && namesAnother(segment.replaceAll(VALUE, "").trim())) {
      throw new BadRequest(`a value in the URL's path is empty, "." or ".."`);
    }
  }
  return new URL(address);
}

/** No escape protects these, since a proxy or a server may decode a path, even twice, before it resolves the dots. */
function namesAnother(segment: string): boolean {
  const parts = segment.replace(/%(?:25)*(2e|2f|5c|3b)/gi, (_, code) => decodeURIComponent(`%${code}`)).split(/[/\\]/);
  return parts.every((part) => !part) || parts.some((part) => /^\.\.?(;|$)/.test(part));
}

function fenced(template: string): string {
  let captures = 0;
  return new Tokenizer(template)
    .readTopLevelTokens()
    .map((token) => {
      if (TypeGuards.isTagToken(token)) {
        if (token.name === "capture") captures++;
        if (token.name === "endcapture") captures--;
        return token.getText();
      }
      // What is captured becomes a value, since a filter could put a caller's words inside its fences.
      if (captures > 0) return token.getText();
      if (TypeGuards.isHTMLToken(token)) return FENCE + token.getContent() + FENCE;
      // Every value is encoded anyway, and twice would change it.
      return VALUE + token.getText().replace(/\|\s*url_encode\s*(?=-?\}\}$)/, "");
    })
    .join("");
}
