
// maxOffers bounds the findings that are offered in place of one that is gone.
const maxOffers = 50;

// drawFinding shows all of a finding but its path.
function drawFinding(finding) {
  const fault = faultOf(finding);
  const link = element("a", "", placeOf(fault));
  link.id = "link";
  link.title = "Link to this step of this finding";
  byId("nothing").hidden = true;
  byId("finding").hidden = false;
  byId("finding").className = finding.level;
  byId("message").textContent = fault.message;
  byId("about").replaceChildren(...tagsOf(finding), link);
  if (finding.function) byId("about").append(element("span", "", "in ", element("code", "", finding.function)));

  const rule = report.rules.find(({ id }) => id === finding.rule);
  byId("help").hidden = !rule;
  byId("help-rule").textContent = `About ${finding.rule}`;
  byId("help-summary").textContent = rule?.summary;
  byId("help-text").textContent = rule?.help;

  byId("cast").hidden = !finding.picture;
  if (finding.picture) drawHierarchy(finding.picture);
  document.querySelector("main").scrollTop = 0;
}

// drawNotice says why no finding is shown.
function drawNotice(title, ...more) {
  byId("finding").hidden = true;
  byId("nothing").hidden = false;
  byId("nothing").replaceChildren(element("h2", "", title), ...more);
}

// drawGone answers a link that names no finding of this report. It leaves the choice of another to the reader.
function drawGone(id, linkTo) {
  const kindOf = (name) => name.split("-")[0];
  const alike = report.findings.filter((finding) => kindOf(finding.id) === kindOf(id));
  const offers = alike.slice(0, maxOffers).map((finding) => {
    const link = element("a", "", placeOf(faultOf(finding)));
    link.href = linkTo(finding);
    return element("li", "", link, finding.function && ` in ${finding.function}`, element("p", "", faultOf(finding).message));
  });
  if (alike.length > maxOffers) offers.push(element("li", "", `and ${alike.length - maxOffers} more`));
  const advice = alike.length > 0 ? ` It may be ${alike.length > 1 ? "one of these, which look" : "this one, which looks"} like it:` : "";
  drawNotice("The linked finding is not in this report.",
    element("p", "", `It has been fixed or suppressed, or the code around it has changed.${advice}`), element("ul", "", ...offers));
}
