
// What each menu sorts findings by.
const facets = { rule: (finding) => finding.rule, level: (finding) => finding.level, age: (finding) => (finding.known ? "known" : "new") };

// Filters are the controls above the list. The first option of a menu is its default, which with a
// baseline is "new": those are the findings that the reader has come for.
class Filters {
  text = byId("text");
  menus = [...byId("filters").querySelectorAll("select")];

  constructor(onChange) {
    for (const rule of [...new Set(report.findings.map(facets.rule))].sort()) byId("rule").append(new Option(rule, rule));
    for (const option of this.menus.flatMap((menu) => [...menu.options])) option.dataset.name = option.text;
    byId("filters").oninput = onChange;
  }

  // settings returns the filters that are not at their defaults, by name.
  settings() {
    const changed = [this.text].filter(({ value }) => value).concat(this.menus.filter((menu) => menu.selectedIndex > 0));
    return Object.fromEntries(changed.map(({ id, value }) => [id, value]));
  }

  restore(settings) {
    this.text.value = settings.text ?? "";
    for (const menu of this.menus) menu.selectedIndex = Math.max([...menu.options].findIndex(({ value }) => value === settings[menu.id]), 0);
  }

  // admit opens just those filters that hide a finding.
  admit(finding) {
    for (const control of this.judge()(finding)) control.value = control === this.text ? "" : "all";
  }

  // judge returns a function that lists the controls which hide a finding.
  judge() {
    const words = this.text.value.toLowerCase().split(/\s+/).filter(Boolean);
    const chosen = this.menus.filter(({ value }) => value !== "all").map((menu) => ({ menu, facet: facets[menu.id], value: menu.value }));
    return (finding) => {
      const hiding = chosen.filter(({ facet, value }) => facet(finding) !== value).map(({ menu }) => menu);
      return words.every((word) => searchText(finding).includes(word)) ? hiding : [...hiding, this.text];
    };
  }

  // apply returns the findings that match. It gives each option the number that choosing it would list.
  apply() {
    const hiding = report.findings.map(this.judge());
    for (const menu of this.menus) {
      const others = report.findings.filter((_, i) => hiding[i].every((control) => control === menu)).map(facets[menu.id]);
      for (const option of menu.options) {
        if (option.value !== "all") option.text = `${option.dataset.name} (${others.filter((value) => value === option.value).length.toLocaleString("en")})`;
      }
    }
    const matches = report.findings.filter((_, i) => hiding[i].length === 0);
    const all = plural(report.findings.length, "finding");
    byId("count").textContent = matches.length === report.findings.length ? all : `${matches.length.toLocaleString("en")} of ${all}`;
    return matches;
  }
}

// searchText returns all that the text filter looks at.
function searchText(finding) {
  finding.searchText ??= [finding.rule, finding.function, ...finding.steps.flatMap((step) => [placeOf(step), step.message])].join("\n").toLowerCase();
  return finding.searchText;
}
