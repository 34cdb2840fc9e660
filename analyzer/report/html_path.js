
// A PathView steps through the path of one finding.
class PathView {
  steps = [];
  current = 0;

  constructor() {
    byId("back").onclick = () => this.move(-1);
    byId("next").onclick = () => this.move(1);
  }

  show(steps) {
    this.steps = steps;
    const items = document.createDocumentFragment();
    steps.forEach((step, index) => {
      const button = element("button", "", element("span", "badge", `${index + 1}`), element("span", "what", step.message), placeLabel(step));
      button.onclick = () => this.goTo(index);
      items.append(element("li", index === steps.length - 1 ? "fault" : "", button));
    });
    byId("steps").replaceChildren(items);
    this.goTo(0);
  }

  move(distance) {
    const index = this.current + distance;
    if (index >= 0 && index < this.steps.length) this.goTo(index);
  }

  goTo(index) {
    const list = byId("steps");
    list.children[this.current]?.removeAttribute("aria-current");
    list.children[index].setAttribute("aria-current", "step");
    this.current = index;
    byId("progress").textContent = `Step ${index + 1} of ${this.steps.length}`;
    // A button that is really disabled would lose the focus, and swallow the arrow keys.
    byId("back").setAttribute("aria-disabled", index === 0);
    byId("next").setAttribute("aria-disabled", index === this.steps.length - 1);
    reveal(list, list.children[index], 0);
    drawSource(this.steps, index, (other) => this.goTo(other));
  }
}
