
// A generated line may hold thousands of steps, so only so many tokens on each side of one are drawn.
const maxTokens = 400;

// drawSource shows the parts of the current step's file that a path goes through.
function drawSource(steps, current, goTo) {
  const step = steps[current];
  const { lines, edited } = fileOf(step);
  const code = byId("code");
  byId("file").replaceChildren(placeLabel(step));
  byId("doubt").hidden = !edited && Boolean(lines[step.line]);
  if (byId("doubt").hidden) {
    byId("doubt").replaceChildren();
    code.replaceChildren(markedLines(steps, current, goTo));
    reveal(code, code.querySelector("mark") ?? code.querySelector(".line.current"), 56);
    return;
  }
  // The step is told above the code, since no line of that can be said to be its own.
  const why = edited
    ? "This source has changed since its IR was built. The step may no longer be on this line, so nothing is marked."
    : "This source was not available when the report was written.";
  byId("doubt").replaceChildren(element("p", "", why), stepNote(steps, current, current));
  code.replaceChildren(...numbersAround(step).map((n) => sourceLine(n, lines[n], steps, [], current, goTo)));
}

function numbersAround(step) {
  const { lines } = fileOf(step);
  return Array.from({ length: 2 * report.context + 1 }, (_, i) => step.line - report.context + i).filter((n) => lines[n]);
}

function markedLines(steps, current, goTo) {
  const step = steps[current];
  const { lines } = fileOf(step);
  const stepsByLine = new Map();
  const numbers = new Set();
  steps.forEach((other, index) => {
    if (other.file !== step.file || !lines[other.line]) return;
    stepsByLine.set(other.line, [...(stepsByLine.get(other.line) ?? []), index]);
    for (const n of numbersAround(other)) numbers.add(n);
  });
  const rows = document.createDocumentFragment();
  for (const n of [...numbers].sort((a, b) => a - b)) {
    if (rows.hasChildNodes() && !numbers.has(n - 1)) rows.append(element("div", "gap", "⋯"));
    const here = stepsByLine.get(n) ?? [];
    rows.append(sourceLine(n, lines[n], steps, here, current, goTo));
    for (const index of here) {
      if (index === current || index === steps.length - 1) rows.append(stepNote(steps, index, current));
    }
  }
  return rows;
}

// sourceLine draws one line. here has the indices of the steps that are on it.
function sourceLine(number, tokens, steps, here, current, goTo) {
  const isCurrent = here.includes(current);
  const marked = isCurrent ? steps[current].token : -1;
  const from = Math.max(marked - maxTokens, 0);
  const to = Math.max(marked, 0) + maxTokens;
  const text = element("code", "");
  if (from > 0) text.append(element("span", "e", "…"));
  tokens.slice(from, to).forEach((token, i) => text.append(element(from + i === marked ? "mark" : "span", token[0], token.slice(1))));
  if (to < tokens.length) text.append(element("span", "e", "…"));

  const gutter = element("span", "gutter");
  if (here.length > 0) {
    // Where a line has several steps, its badge leads from each to the next.
    const shown = isCurrent ? current : here[0];
    const badge = element("button", "badge", `${shown + 1}`);
    badge.title = here.map((index) => `${index + 1}. ${steps[index].message}`).join("\n");
    badge.tabIndex = -1;
    badge.onclick = () => goTo(here[(here.indexOf(current) + 1) % here.length]);
    gutter.append(badge);
  }
  const line = element("div", "line", gutter, element("span", "number", `${number}`), text);
  line.classList.toggle("current", isCurrent);
  line.classList.toggle("fault", isCurrent ? current === steps.length - 1 : here.includes(steps.length - 1));
  return line;
}

function stepNote(steps, index, current) {
  const note = element("div", "note", steps[index].message);
  note.classList.toggle("current", index === current);
  note.classList.toggle("fault", index === steps.length - 1);
  return note;
}
