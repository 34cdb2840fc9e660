
// A ListView lists findings. Its rows are of one height, and only those in view exist.
class ListView {
  static rowHeight = 96;
  static spareRows = 4;
  findings = [];
  selected = undefined;

  constructor(choose) {
    this.choose = choose;
    this.box = byId("list");
    this.box.onscroll = () => this.draw();
    new ResizeObserver(() => this.draw()).observe(this.box);
  }

  show(findings, selected) {
    this.findings = findings;
    this.selected = selected;
    const { rowHeight } = ListView;
    byId("rows").style.height = `${findings.length * rowHeight}px`;
    const top = Math.max(findings.indexOf(selected), 0) * rowHeight;
    this.box.scrollTop = clamp(this.box.scrollTop, top + rowHeight - this.box.clientHeight, top);
    if (selected) this.box.setAttribute("aria-activedescendant", `row-${selected.id}`);
    else this.box.removeAttribute("aria-activedescendant");
    this.draw();
  }

  // distanceFor returns how many rows a key moves the selection, if any. Up and down also work from outside the list.
  distanceFor(key, isInside) {
    const page = Math.max(Math.floor(this.box.clientHeight / ListView.rowHeight), 1);
    const far = { PageUp: -page, PageDown: page, Home: -Infinity, End: Infinity };
    return { ArrowUp: -1, ArrowDown: 1, ...(isInside && far) }[key];
  }

  draw() {
    const { rowHeight, spareRows } = ListView;
    const from = Math.max(Math.floor(this.box.scrollTop / rowHeight) - spareRows, 0);
    const to = Math.ceil((this.box.scrollTop + this.box.clientHeight) / rowHeight) + spareRows;
    byId("rows").replaceChildren(...this.findings.slice(from, to).map((finding, i) => this.row(finding, from + i)));
  }

  row(finding, index) {
    const fault = faultOf(finding);
    const row = element("div", `row ${finding.level}`,
      element("span", "tags", ...tagsOf(finding)), element("span", "what", fault.message), placeLabel(fault));
    row.id = `row-${finding.id}`;
    row.title = fault.message;
    row.style.top = `${index * ListView.rowHeight}px`;
    row.style.height = `${ListView.rowHeight}px`;
    row.setAttribute("role", "option");
    row.setAttribute("aria-selected", finding === this.selected);
    row.setAttribute("aria-posinset", index + 1);
    row.setAttribute("aria-setsize", this.findings.length);
    row.onclick = () => this.choose(finding);
    return row;
  }
}

function tagsOf(finding) {
  const tags = [element("span", "tag level", finding.level), element("span", "tag", finding.rule)];
  return finding.known ? [...tags, element("span", "tag known", "known")] : tags;
}
