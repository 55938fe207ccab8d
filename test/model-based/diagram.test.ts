import { expect, test } from "vitest";
import { drawChart, PAGES, redraw } from "../../scripts/draw-chart.js";

test.each(PAGES)("$page shows $chart as it is", (page) => {
  const { current, fresh } = redraw(page);
  expect(current, `${page.page} is out of date: run \`npm run chart\``).toBe(fresh);
});

test("a drawing has each kind of transition, and a diagram for each region", () => {
  const drawing = drawChart(`
id: lamp
initial: dark
states:
  dark:
    id: dark
    on:
      press: [{ guard: { type: hasPower }, target: lit }, { actions: click }]
  lit:
    type: parallel
    states:
      bulb:
        initial: cold
        states:
          cold: { after: { warmUp: { target: warm } } }
          warm: { always: { guard: { type: isTooHot }, target: "#dark" } }
`);
  const [top, bulb] = drawing.split("### `lamp.lit.bulb`");
  expect(top).toContain("lamp_dark --> lamp_lit: press [hasPower]");
  expect(top).toContain("| dark | `press [else]` | `click` |");
  expect(top).toContain("lamp_lit --> lamp_dark: [isTooHot]");
  expect(bulb).toContain("lamp_lit_bulb_cold --> lamp_lit_bulb_warm: after warmUp");
  expect(bulb).toContain('state "to dark" as lamp_dark');
});
