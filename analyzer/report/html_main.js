
const address = new Address(visit);
const theme = new Theme(remember);
const path = new PathView(remember);
const filters = new Filters(refilter);
const list = new ListView(choose);
let matches = [];
let selected;
let goneID; // what the address names, while that is no finding of this report

// view returns what an address needs to bring the page back as it is.
function view() {
  return { id: selected?.id ?? goneID, step: selected && path.current > 0 && path.current + 1, ...filters.settings(), theme: theme.chosen };
}

function remember() {
  address.replace(view());
  drawLink();
}

function drawLink() {
  if (selected) byId("link").href = Address.format(view());
}

// show selects one of the matches at a step, or says why there is none.
function show(finding, step = 0) {
  selected = finding;
  if (finding) goneID = undefined;
  list.show(matches, finding);
  if (finding) {
    drawFinding(finding);
    path.show(finding.steps, step);
    drawLink();
  } else if (goneID) {
    drawGone(goneID, ({ id }) => Address.format({ ...view(), id }));
  } else {
    drawNoMatch();
  }
}

function drawNoMatch() {
  if (report.findings.length === 0) return drawNotice("No findings.");
  const isFiltered = Object.keys(filters.settings()).length > 0;
  const button = element("button", "", isFiltered ? "Show all findings" : `Show ${plural(report.findings.length, "known finding")}`);
  button.onclick = () => {
    filters.restore({ age: "all" });
    matches = filters.apply();
    choose(matches[0]);
    list.box.focus({ preventScroll: true });
  };
  drawNotice(isFiltered ? "No finding matches the filters." : "No new findings.", button);
}

// visit shows what the address names, even if the filters would hide it.
function visit() {
  const wanted = address.read();
  const linked = report.findings.find(({ id }) => id === wanted.id);
  theme.suggest(wanted.theme);
  filters.restore(wanted);
  if (linked) filters.admit(linked);
  matches = filters.apply();
  goneID = linked ? undefined : wanted.id;
  show(goneID ? undefined : linked ?? matches[0], (parseInt(wanted.step, 10) || 1) - 1);
  if (linked) path.scrollToStep();
  else if (goneID) bringIntoView(byId("nothing").firstChild);
  if (theme.chosen !== wanted.theme) remember();
}

// choose shows a finding that was clicked, as a new entry of the history.
function choose(finding) {
  if (finding !== selected) {
    show(finding);
    address.push(view());
  }
  bringIntoView(byId("heading"));
}

function refilter() {
  matches = filters.apply();
  goneID = undefined;
  if (matches.includes(selected)) list.show(matches, selected);
  else show(matches[0]);
  remember();
}

function moveInList(distance) {
  const finding = matches[clamp(matches.indexOf(selected) + distance, 0, matches.length - 1)];
  if (document.activeElement !== filters.text) list.box.focus({ preventScroll: true });
  if (finding !== selected) show(finding);
  bringIntoView(byId("heading"), list.box);
  remember();
}

// onKey leaves a key to a control that has its own use for it.
function onKey(event) {
  if (event.altKey || event.ctrlKey || event.metaKey || event.shiftKey || event.isComposing) return;
  const { key, target } = event;
  const across = { ArrowLeft: -1, ArrowRight: 1 }[key];
  const down = list.distanceFor(key, target === list.box);
  if (across && selected && !target.matches("input, select, #diagram")) path.move(across);
  else if (down && byId("steps").contains(target)) path.move(down);
  else if (down && matches.length > 0 && !target.matches("select, #code, #doubt, #message, #caveats")) moveInList(down);
  else return;
  event.preventDefault();
}

visit();
addEventListener("keydown", onKey);
