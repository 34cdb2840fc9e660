"use strict";

const byId = (id) => document.getElementById(id);

// The shape of the report is htmlData in html_data.go.
const report = JSON.parse(byId("data").textContent);

// element makes an element. A child that is a string becomes text, never markup.
function element(tag, className, ...children) {
  const made = document.createElement(tag);
  if (className) made.className = className;
  made.append(...children);
  return made;
}

const plural = (count, noun) => `${count.toLocaleString("en")} ${noun}${count === 1 ? "" : "s"}`;
const clamp = (value, low, high) => Math.max(low, Math.min(value, high));
const faultOf = (finding) => finding.steps.at(-1);
const fileOf = (step) => report.files[step.file];
const placeOf = (step) => `${fileOf(step).name}:${step.line}${step.column ? `:${step.column}` : ""}`;

// placeLabel shows where a step is. It is the folders that give way when there is no room.
function placeLabel(step) {
  const place = placeOf(step);
  const cut = place.lastIndexOf("/") + 1;
  const label = element("span", "place", element("span", "folder", place.slice(0, cut)), element("span", "", place.slice(cut)));
  label.title = place;
  return label;
}

// bringIntoView scrolls all that is around each target as little as will show it. The last has the last word.
function bringIntoView(...targets) {
  for (const target of targets) target?.scrollIntoView({ block: "nearest" });
}

// reveal centres a child of a scrolling box, unless it is in view. Unlike scrollIntoView it leaves the page still.
function reveal(box, child, margin) {
  const outer = box.getBoundingClientRect();
  const inner = child.getBoundingClientRect();
  if (inner.top < outer.top + margin || inner.bottom > outer.bottom - margin) {
    box.scrollTop += inner.top - outer.top - Math.max(outer.height - inner.height, 0) / 2;
  }
}
