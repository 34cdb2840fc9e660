
// A PathView steps through the path of one finding.
class PathView {
  steps = [];
  current = 0;

  // onStep is called when the reader has gone to a step.
  constructor(onStep) {
    this.onStep = onStep;
    byId("back").onclick = () => this.move(-1);
    byId("next").onclick = () => this.move(1);
  }

  show(steps, current) {
    this.steps = steps;
    const items = document.createDocumentFragment();
    steps.forEach((step, index) => {
      const button = element("button", "", element("span", "badge", `${index + 1}`), element("span", "what", step.message), placeLabel(step));
      button.tabIndex = -1;
      button.onclick = () => this.goTo(index);
      items.append(element("li", index === steps.length - 1 ? "fault" : "", button));
    });
    byId("steps").replaceChildren(items);
    this.draw(current);
  }

  move(distance) {
    this.goTo(this.current + distance);
  }

  // goTo takes the reader to a step. The focus follows from another step, or from a badge that is drawn anew.
  goTo(index) {
    const focusFollows = document.activeElement.matches("#steps button, #code button");
    this.draw(index);
    if (focusFollows) byId("steps").children[this.current].firstChild.focus({ preventScroll: true });
    this.scrollToStep();
    this.onStep();
  }

  scrollToStep() {
    bringIntoView(byId("path"), byId("source"), ...[".note.current", "mark, .line.current:not(:has(mark))"].map((part) => byId("source").querySelector(part)));
  }

  draw(wanted) {
    const list = byId("steps");
    const index = clamp(wanted, 0, this.steps.length - 1);
    this.setCurrent(list.children[this.current], false);
    this.setCurrent(list.children[index], true);
    this.current = index;
    byId("progress").textContent = `Step ${index + 1} of ${this.steps.length}`;
    // A button that is really disabled would lose the focus, and swallow the arrow keys.
    byId("back").setAttribute("aria-disabled", index === 0);
    byId("next").setAttribute("aria-disabled", index === this.steps.length - 1);
    reveal(list, list.children[index], 0);
    drawSource(this.steps, index, (other) => this.goTo(other));
  }

  // Only the current step is a stop for the Tab key: a path may have hundreds.
  setCurrent(item, isCurrent) {
    if (!item) return;
    item.ariaCurrent = isCurrent ? "step" : null;
    item.firstChild.tabIndex = isCurrent ? 0 : -1;
  }
}
