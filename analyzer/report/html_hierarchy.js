
// The measures of a diagram, in pixels.
const box = { height: 38, padding: 12, across: 20, up: 24, upLabelled: 46, method: 19, letter: 6, margin: 4 };

function shape(tag, attributes, ...children) {
  const made = document.createElementNS("http://www.w3.org/2000/svg", tag);
  for (const [name, value] of Object.entries(attributes)) made.setAttribute(name, value);
  made.append(...children);
  return made;
}

// drawHierarchy draws the types of a cast that fails or is wrong. Its card must be visible, or no text can be measured.
function drawHierarchy(hierarchy) {
  const svg = shape("svg", { role: "img", "aria-label": hierarchy.reason });
  byId("cast-title").textContent = hierarchy.unchecked ? "Why the cast is wrong" : "Why the cast fails";
  byId("diagram").replaceChildren(svg);
  const nodes = hierarchy.types.map((type, index) => typeNode(svg, hierarchy, type, index));
  if (nodes.some((node) => node.bases.length > 0)) drawClasses(svg, nodes);
  else drawPair(svg, nodes);
  const { x, y, width, height } = svg.getBBox();
  const size = [width, height].map((length) => Math.ceil(length) + 2 * box.margin);
  svg.setAttribute("viewBox", [x - box.margin, y - box.margin, ...size].join(" "));
  svg.setAttribute("width", size[0]);
  svg.style.minWidth = `${size[0] * 0.75}px`; // any smaller and it could not be read

  const omitted = hierarchy.omittedTypes ? ` (${plural(hierarchy.omittedTypes, "more base")} not shown)` : "";
  byId("reason").textContent = hierarchy.reason + omitted;
}

// typeNode draws the box of a type, for moveNode to place.
function typeNode(svg, hierarchy, type, index) {
  const isAmbiguous = hierarchy.types.filter(({ target }) => target).length > 1;
  const roles = [index === 0 && "object", type.source && "source", type.target && "target"].filter(Boolean);
  const words = hierarchy.unchecked
    ? { object: "the object", source: "at this address", target: "used as this" }
    : { object: "the object", source: "cast from", target: isAmbiguous ? "cast to: ambiguous" : "cast to" };
  const headings = [shape("text", { class: "name", y: roles.length > 0 ? 17 : 23.5 }, type.name)];
  if (roles.length > 0) headings.push(shape("text", { class: "role", y: 31 }, roles.map((role) => words[role]).join(", ")));
  const methods = type.target ? methodLines(hierarchy) : [];
  const frame = shape("rect", { rx: 6 });
  const group = shape("g", { class: ["type", ...roles].join(" ") }, shape("title", {}, hierarchy.titles[index]), frame, ...headings, ...methods);
  svg.append(group);

  const width = Math.ceil(Math.max(40, ...[...headings, ...methods].map((text) => text.getComputedTextLength()))) + 2 * box.padding;
  frame.setAttribute("width", width);
  frame.setAttribute("height", box.height + (methods.length > 0 ? methods.length * box.method + 10 : 0));
  for (const text of headings) text.setAttribute("x", width / 2);
  if (methods.length > 0) group.append(shape("path", { class: "divider", d: `M0 ${box.height}h${width}` }));
  return { group, width, bases: type.bases ?? [], x: 0, y: 0 };
}

function methodLines({ methods = [], omittedMethods }) {
  const words = { present: ["✓", ""], missing: ["✗", ": missing"], different: ["✗", ": another signature"] };
  const lines = methods.map(({ name, presence }) => [presence, `${words[presence][0]} ${name}${words[presence][1]}`]);
  if (omittedMethods) lines.push(["omitted", `and ${omittedMethods} more`]);
  return lines.map(([presence, text], i) => shape("text", { class: `method ${presence}`, x: box.padding, y: box.height + (i + 1) * box.method }, text));
}

// moveNode puts the middle of a box's upper side at a point.
function moveNode(node, x, y) {
  Object.assign(node, { x, y });
  node.group.setAttribute("transform", `translate(${x - node.width / 2} ${y})`);
}

// drawPair sets types without bases side by side.
function drawPair(svg, nodes) {
  const gap = 72;
  let left = 0;
  for (const node of nodes) {
    if (left > 0) svg.append(shape("text", { class: "unlike", x: left - gap / 2, y: 23.5 }, "is not"));
    moveNode(node, left + node.width / 2, 0);
    left += node.width + gap;
  }
}

// drawClasses draws each class below its bases.
function drawClasses(svg, nodes) {
  const rows = rankRows(nodes);
  const edges = nodes.flatMap((node) => node.bases.map((base) => route(rows, node, nodes[base.type], base))).filter(Boolean);
  let y = 0;
  for (const row of rows) {
    if (edges.some(({ base, stops }) => edgeLabel(base) && stops.length === 2 && row.includes(stops[0]))) y += box.upLabelled - box.up;
    for (const stop of row) stop.y = y;
    y += box.height + box.up;
  }
  arrange(rows, edges);
  for (const node of nodes) moveNode(node, node.x, node.y);
  for (const edge of edges) drawEdge(svg, edge, edges);
}

// rankRows puts each node one row below its lowest base, and a root just above its highest heir.
function rankRows(nodes) {
  const rank = (node) => {
    if (node.rank === undefined) {
      node.rank = 0; // ends a cycle, which only corrupt IR has
      node.rank = Math.max(-1, ...node.bases.map((base) => rank(nodes[base.type]))) + 1;
    }
    return node.rank;
  };
  nodes.forEach(rank);
  nodes.forEach((node, index) => {
    const heirs = nodes.filter(({ bases }) => bases.some((base) => base.type === index));
    if (node.bases.length === 0 && heirs.length > 0) node.rank = Math.min(...heirs.map(rank)) - 1;
  });
  return Array.from({ length: Math.max(...nodes.map(rank)) + 1 }, (_, r) => nodes.filter((node) => node.rank === r));
}

// route gives an edge a place in each row that it passes, so that it goes between the boxes.
function route(rows, heir, parent, base) {
  if (parent.rank >= heir.rank) return undefined;
  const stops = [heir];
  for (let rank = heir.rank - 1; rank > parent.rank; rank--) {
    stops.push({ width: edgeLabel(base).length * box.letter, x: 0, y: 0 });
    rows[rank].push(stops.at(-1));
  }
  return { base, stops: [...stops, parent] };
}

// arrange sweeps up and down the rows, and draws each stop towards those that it is joined to.
function arrange(rows, edges) {
  const links = edges.flatMap(({ stops }) => stops.slice(1).map((upper, i) => [stops[i], upper]));
  const mean = (values) => values.reduce((sum, value) => sum + value) / values.length;
  const settle = (row, side) => {
    for (const stop of row) {
      const joined = links.filter((link) => link[1 - side] === stop).map((link) => link[side].x);
      stop.wanted = joined.length > 0 ? mean(joined) : stop.x;
    }
    row.sort((a, b) => a.wanted - b.wanted);
    let right = -Infinity;
    for (const stop of row) {
      const room = Math.max(stop.width, 48); // for the label of an edge
      stop.x = Math.max(stop.wanted, right + box.across + room / 2);
      right = stop.x + room / 2;
    }
    const drift = row.length > 0 ? mean(row.map((stop) => stop.x - stop.wanted)) : 0;
    for (const stop of row) stop.x -= drift;
  };
  for (let sweep = 0; sweep < 3; sweep++) {
    for (const row of [...rows].reverse()) settle(row, 0);
    for (const row of rows) settle(row, 1);
  }
}

const edgeLabel = (base) => [base.nonPublic && "not public", base.virtual && "virtual", base.indirect && "indirect"].filter(Boolean).join(", ");

function drawEdge(svg, edge, edges) {
  const { base, stops } = edge;
  // Edges that share an end are spread along the side of its box.
  const port = (end, neighbour) => {
    const node = stops.at(end);
    const sharing = edges.filter((other) => other.stops.at(end) === node).sort((a, b) => a.stops.at(neighbour).x - b.stops.at(neighbour).x);
    return node.x + node.width * ((sharing.indexOf(edge) + 1) / (sharing.length + 1) - 0.5);
  };
  const xs = [port(0, 1), ...stops.slice(1, -1).map(({ x }) => x), port(-1, -2)];
  let d = "";
  for (let i = 1; i < stops.length; i++) d += `${i === 1 ? "M" : "L"}${xs[i - 1]} ${stops[i - 1].y}L${xs[i]} ${stops[i].y + box.height}`;
  const [tipX, tipY] = [xs.at(-1), stops.at(-1).y + box.height];
  const angle = Math.atan2(tipY - stops.at(-2).y, tipX - xs.at(-2)) * 180 / Math.PI;
  const classes = ["edge", base.virtual && "virtual", base.nonPublic && "non-public", base.indirect && "indirect"].filter(Boolean);
  const group = shape("g", { class: classes.join(" ") },
    shape("path", { d }),
    shape("path", { class: "head", d: "M0 0l-9 -4.5v9z", transform: `translate(${tipX} ${tipY}) rotate(${angle})` }));
  if (edgeLabel(base)) {
    // An edge that passes a row has room of its own there.
    const at = stops.length > 2 ? { x: xs[1], y: stops[1].y + box.height / 2 + 4 } : { x: (xs[0] + tipX) / 2, y: (stops[0].y + tipY) / 2 + 6 };
    group.append(shape("text", at, edgeLabel(base)));
  }
  svg.append(group);
}
