
// A Theme is the system's until the reader chooses one.
class Theme {
  system = matchMedia("(prefers-color-scheme: dark)");
  chosen = undefined;

  constructor(onChoice) {
    this.system.onchange = () => this.draw();
    byId("theme").onclick = () => {
      this.chosen = this.isDark() ? "light" : "dark";
      this.draw();
      onChoice();
    };
  }

  // suggest takes the theme of an address, unless one is chosen: going back should not undo that.
  suggest(name) {
    if (name === "light" || name === "dark") this.chosen ??= name;
    this.draw();
  }

  isDark() {
    return this.chosen ? this.chosen === "dark" : this.system.matches;
  }

  draw() {
    document.documentElement.className = this.isDark() ? "dark" : "";
    byId("theme").textContent = this.isDark() ? "Light" : "Dark";
  }
}
