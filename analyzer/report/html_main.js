
const filters = { text: byId("text"), rule: byId("rule"), level: byId("level"), age: byId("age") ?? element("select", "") };
const path = new PathView();
const list = new ListView((finding) => {
  select(finding);
  location.hash = knownHash = `#${finding.fragment}`;
});
let matches = [];
let selected;
let knownHash; // what the page last read from the address, or wrote to it

// searchText returns all that the text filter looks at.
function searchText(finding) {
  finding.searchText ??= [finding.rule, finding.function, ...finding.steps.flatMap((step) => [placeOf(step), step.message])].join("\n").toLowerCase();
  return finding.searchText;
}

function findMatches() {
  const words = filters.text.value.toLowerCase().split(/\s+/).filter(Boolean);
  const allows = (filter, value) => filter === "" || filter === value;
  const [rule, level, age] = [filters.rule.value, filters.level.value, filters.age.value];
  matches = report.findings.filter((finding) =>
    allows(rule, finding.rule) && allows(level, finding.level) && allows(age, finding.known ? "known" : "new") &&
    words.every((word) => searchText(finding).includes(word)));
  const all = plural(report.findings.length, "finding");
  byId("count").textContent = matches.length === report.findings.length ? all : `${matches.length.toLocaleString("en")} of ${all}`;
}

// select shows one of the matches, or that there is none.
function select(finding) {
  const isOther = finding !== selected;
  selected = finding;
  list.show(matches, finding);
  byId("finding").hidden = !finding;
  byId("nothing").hidden = Boolean(finding);
  byId("nothing").textContent = report.findings.length > 0 ? "No finding matches the filters." : "No findings.";
  if (finding && isOther) drawFinding(finding);
}

// browseTo selects a finding and puts it in the address, but not in the history.
function browseTo(finding) {
  select(finding);
  if (finding && knownHash !== `#${finding.fragment}`) {
    knownHash = `#${finding.fragment}`;
    location.replace(knownHash);
  }
}

function drawFinding(finding) {
  const fault = faultOf(finding);
  const link = element("a", "", placeOf(fault));
  link.href = `#${finding.fragment}`;
  link.title = "Link to this finding";
  byId("finding").className = finding.level;
  byId("message").textContent = fault.message;
  byId("about").replaceChildren(...tagsOf(finding), link);
  if (finding.function) byId("about").append(element("span", "", "in ", element("code", "", finding.function)));

  const rule = report.rules.find(({ id }) => id === finding.rule);
  byId("help").hidden = !rule;
  byId("help-rule").textContent = `About ${finding.rule}`;
  byId("help-summary").textContent = rule?.summary;
  byId("help-text").textContent = rule?.help;

  byId("cast").hidden = !finding.hierarchy;
  if (finding.hierarchy) drawHierarchy(finding.hierarchy);
  path.show(finding.steps);
}

// followLink shows the finding that the address names, even if the filters would hide it.
function followLink() {
  knownHash = location.hash;
  const linked = report.findings.find(({ fragment }) => location.hash === `#${fragment}`);
  if (linked && !matches.includes(linked)) {
    for (const filter of Object.values(filters)) filter.value = "";
    findMatches();
  }
  select(linked ?? matches[0]);
}

function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || !selected) return;
  const across = { ArrowLeft: -1, ArrowRight: 1 }[event.key];
  const down = { ArrowUp: -1, ArrowDown: 1 }[event.key];
  if (across && !byId("filters").contains(event.target)) {
    path.move(across);
  } else if (down && [document.body, list.box, filters.text].includes(event.target)) {
    browseTo(matches[clamp(matches.indexOf(selected) + down, 0, matches.length - 1)]);
  } else if (down && byId("path").contains(event.target)) {
    path.move(down);
  } else {
    return;
  }
  event.preventDefault();
}

function setUpFilters() {
  const counts = new Map();
  for (const { rule } of report.findings) counts.set(rule, (counts.get(rule) ?? 0) + 1);
  for (const rule of [...counts.keys()].sort()) filters.rule.append(new Option(`${rule} (${counts.get(rule)})`, rule));
  // With a baseline, it is the new findings that the reader has come for.
  if (report.findings.some(({ known }) => !known)) filters.age.value = "new";
  byId("filters").oninput = () => {
    findMatches();
    browseTo(matches.includes(selected) ? selected : matches[0]);
  };
}

function setUpTheme() {
  const button = byId("theme");
  const system = matchMedia("(prefers-color-scheme: dark)");
  const use = (isDark) => {
    document.documentElement.className = isDark ? "dark" : "";
    button.textContent = isDark ? "Light" : "Dark";
    button.onclick = () => use(!isDark);
  };
  system.onchange = () => use(system.matches);
  use(system.matches);
}

setUpTheme();
setUpFilters();
findMatches();
followLink();
addEventListener("keydown", onKey);
addEventListener("hashchange", () => {
  // The page's own changes of the address arrive late, when the filters may have changed again.
  if (location.hash !== knownHash) followLink();
});
