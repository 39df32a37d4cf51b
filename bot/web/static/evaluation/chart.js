// Means with their 95% intervals, one to a row. The numbers stand beside each, as text.

import { h } from "../dom.js";
import { number, t } from "../words.js";

// Each row is { label, estimate, note }. Differences are drawn around zero; shares from 0 to 1.
export function intervalChart(rows, { differences = false } = {}) {
  const shown = rows.filter(({ estimate }) => estimate);
  const reach = Math.max(0.05, ...shown.flatMap(({ estimate }) => [-estimate.low, estimate.high]));
  const [least, most] = differences ? [-reach, reach] : [0, 1];
  const x = (value) => `${(100 * (value - least)) / (most - least)}%`;
  const span = (selector, from, to) => h(selector, { x1: x(from), x2: x(to), y1: "50%", y2: "50%" });
  const rowView = ({ label, estimate: { mean, low, high }, note }) =>
    h(
      "li",
      h("span", label),
      h(
        "svg",
        { "aria-hidden": "true" },
        span("line.axis", least, most),
        differences && h("line.zero", { x1: "50%", x2: "50%", y1: 0, y2: "100%" }),
        span("line.interval", low, high),
        h("circle", { cx: x(mean), cy: "50%", r: 5 }),
      ),
      h("span", h("strong", number(mean, 3)), h("span.muted", ` ${number(low, 2)} … ${number(high, 2)} `), note),
    );
  const scale = { least: number(least, 2), most: number(most, 2) };
  return [h("ul.chart", shown.map(rowView)), h("p.muted", t("Means with 95% intervals, on a scale from {least} to {most}.", scale))];
}
