
// An Address keeps what the page shows in the fragment of its URL, as #ID?step=3&rule=leak&theme=dark.
class Address {
  // Browsers ignore a page that rewrites its address as fast as a held key repeats.
  static delay = 100;
  pending = "";
  timer = undefined;

  // onVisit is called when the reader has gone to another address.
  constructor(onVisit) {
    history.scrollRestoration = "manual";
    addEventListener("popstate", () => {
      this.cancel();
      onVisit();
    });
  }

  static format({ id = "", ...settings }) {
    const query = new URLSearchParams(Object.entries(settings).filter(([, value]) => value)).toString();
    return `#${id}${query && "?"}${query}`;
  }

  read() {
    const [id, ...query] = location.hash.slice(1).split("?");
    return { ...Object.fromEntries(new URLSearchParams(query.join("?"))), id };
  }

  // replace changes the address, but adds nothing to the history.
  replace(view) {
    this.cancel();
    this.pending = Address.format(view);
    this.timer = setTimeout(() => this.flush(), Address.delay);
  }

  push(view) {
    this.flush();
    history.pushState(null, "", Address.format(view));
  }

  flush() {
    if (this.timer !== undefined) history.replaceState(null, "", this.pending);
    this.cancel();
  }

  cancel() {
    clearTimeout(this.timer);
    this.timer = undefined;
  }
}
