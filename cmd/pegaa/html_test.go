package main

import (
	"fmt"
	"regexp"
	"strings"
	"testing"

	"github.com/pegaa/pegaa/analyzer/report"
)

func TestHTMLSteps(t *testing.T) {
	t.Chdir("../..")
	const first, last = "Step 1 of 6 | 23 | suppose that measure() is called with 'sides == 4'", "Step 6 of 6 | 20 | radius | 'circle' is null: a Square is not a Circle"
	browse(t, analyzedPage(t, "testdata/example/shapes.ll"), "", "1280,800", `
		see("summary", texts("#summary"), texts("#help-summary"), all("select").length);
		press("ArrowLeft"); see("first", step());
		one("#next").click(); see("next", step(), texts(".line.current .k"));
		press("ArrowRight"); press("ArrowRight"); see("right", step());
		one("#back").click(); see("back", step());
		all("#steps button")[4].click(); see("clicked", step());
		press("ArrowRight"); press("ArrowRight"); see("last", step());
		all(".line .badge").at(-2).click(); see("badge", step());
		const top = (name) => all("svg .type").find((g) => g.textContent.startsWith(name)).getBoundingClientRect().top;
		see("diagram", ["object", "source", "target"].flatMap((role) => texts("svg ." + role + " .name")), all("svg .edge").length,
			top("Shape") < top("Circle") && top("Shape") < top("Polygon") && top("Polygon") < top("Square"));
		const colour = () => getComputedStyle(document.body).backgroundColor;
		const before = colour();
		one("#theme").click(); see("theme", colour() !== before);`,
		map[string]string{
			"summary": "1 error, 0 warnings. | The result of a failed dynamic_cast is used. | 2",
			"first":   first,
			"next":    "Step 2 of 6 | 14 | Square | Square created here | return | new",
			"right":   "Step 4 of 6 | 25 | radiusOf | passed to radiusOf() as 'shape'",
			"back":    "Step 3 of 6 | 16 | } | returned from makeShape()",
			"clicked": "Step 5 of 6 | 19 | dynamic_cast | dynamic_cast<Circle*> fails: Square derives from Polygon, not Circle",
			"last":    last,
			"badge":   first,
			"diagram": "Square | Shape | Circle | 3 | true",
			"theme":   "true",
		})
}

func TestHTMLKeepsTextAsText(t *testing.T) {
	t.Chdir(t.TempDir())
	const markup = `</script><img src=x onerror="alert('a')"><!--&amp;`
	const file, before = markup + ".cpp", "\t/* 図 " + markup + " */ p->"
	writeSourceAt(t, file, "\ufeffint i;\r\n"+before+"länge = \"\xff\";\r\n")
	r := &report.Report{
		Rules: []report.Rule{{ID: markup, Summary: markup, Help: markup}}, Notes: []string{markup},
		Findings: []report.Finding{{
			Rule: markup, Level: report.Error, Message: markup, Function: markup, Fingerprint: markup,
			Location: report.Location{File: file, Line: 2, Col: len(before) + 1},
			Path: []report.Step{
				{Location: report.Location{File: file, Line: 1, Col: 8}, Message: "one"},
				{Location: report.Location{File: "gone" + file, Line: 1, Col: 1}, Message: "two"},
			},
			Hierarchy: &report.Hierarchy{
				Reason: markup, Types: []report.Type{{Name: "</svg><img>"}, {Name: "!" + markup, IsTarget: true}},
				Methods: []report.Method{{Name: "<img>", Presence: report.Missing}, {Name: "&lt;", Presence: report.Present}},
			},
		}, {Rule: "other", Level: report.Warning, Message: "plain", Location: report.Location{File: "b.go", Line: 1}}},
	}
	browse(t, pageOf(t, r), "", "500,800", `
		enter("#text", "<\/script><IMG"); enter("#rule", one("#rule").options[1].value);
		see("filtered", texts("#count"), texts(".row .what"), texts(".row .place"));
		for (const where of ["#caveats li", "#message", "#about code", "#help-summary", "#help-text", "#reason"]) see(where, texts(where));
		see("diagram", all("svg title").map((e) => e.textContent), texts("svg .object .name"), texts("svg .method"));
		one("#list").focus();
		see("first", step(), texts(".line code"));
		press("ArrowRight"); see("missing", step(), texts("#file"), texts("#doubt p"));
		press("ArrowRight"); see("last", step());
		see("elements", all("img").length, all("script").length);
		see("fits", document.documentElement.scrollWidth <= innerWidth);`,
		map[string]string{
			"filtered":    fmt.Sprintf("1 of 2 findings | %s | %s:2:%d", markup, file, len(before)+1),
			"#caveats li": markup, "#message": markup, "#about code": markup, "#help-summary": markup, "#help-text": markup, "#reason": markup,
			"diagram":  "</svg><img> | !" + markup + " | </svg><img> | ✗ <img>: missing | ✓ &lt;",
			"first":    "Step 1 of 3 | 1 | i | one | int i; | " + before + "länge = \"\ufffd\";",
			"missing":  "Step 2 of 3 | two | gone" + file + ":1:1 | This source was not available when the report was written.",
			"last":     "Step 3 of 3 | 2 | länge | " + markup,
			"elements": "0 | 3",
			"fits":     "true",
		})
}

func TestHTMLFiltersManyFindings(t *testing.T) {
	t.Chdir(t.TempDir())
	const count = 5000
	writeSourceAt(t, "a.cpp", strings.Repeat("  return p->next;\n", count))
	r := &report.Report{Baseline: true}
	for i := range count {
		at := report.Location{File: "a.cpp", Line: i + 1, Col: 10}
		r.Findings = append(r.Findings, report.Finding{
			Rule: []string{"leak", "null-deref"}[i%2], Level: []report.Level{report.Warning, report.Error, report.Error, report.Error, report.Error}[i%5],
			Message: fmt.Sprintf("fault %04d.", i), IsKnown: i >= 1000, Location: at, Path: []report.Step{{Location: at, Message: fmt.Sprintf("cause%d.", i)}},
		})
	}
	page := pageOf(t, r)
	if len(page) > 500*count {
		t.Errorf("the page has %d bytes", len(page))
	}
	ids := regexp.MustCompile(`"id":"([\w-]+)"`).FindAllSubmatch(page, -1)
	browse(t, page, "#"+string(ids[count-1][1]), "1280,800", `
		const shown = (name) => see(name, texts("#count"), texts("#message"), texts("[aria-selected=true] .what"), texts("#nothing h2"));
		shown("linked");
		see("few elements", all("*").length < 500);
		const link = location.hash;
		enter("#age", "new"); shown("new");
		enter("#level", "warning"); shown("level");
		enter("#rule", "null-deref"); shown("rule");
		enter("#age", "known"); shown("known");
		enter("#text", "FAULT 49 a.cpp:49"); shown("words");
		await settle(); see("focus", document.activeElement.id);
		press("ArrowDown"); press("ArrowDown"); press("ArrowUp"); shown("down");
		press("ArrowRight"); see("typing", texts("#progress"));
		all(".row")[3].click(); await settle(); shown("clicked");
		history.back(); await settle(); shown("back");
		enter("#text", "cause2005."); shown("step");
		enter("#text", "absent"); await settle(); shown("none");
		location.hash = link; await settle(); shown("followed");
		one("#list").scrollTop = one("#list").scrollHeight / 2;
		one("#list").dispatchEvent(new Event("scroll"));
		see("scrolled", texts(".row .what").includes("fault 2500."));`,
		map[string]string{
			"linked":       "5,000 findings | fault 4999. | fault 4999.",
			"few elements": "true",
			"new":          "1,000 of 5,000 findings | fault 0000. | fault 0000.",
			"level":        "200 of 5,000 findings | fault 0000. | fault 0000.",
			"rule":         "100 of 5,000 findings | fault 0005. | fault 0005.",
			"known":        "400 of 5,000 findings | fault 1005. | fault 1005.",
			"words":        "10 of 5,000 findings | fault 4905. | fault 4905.",
			"focus":        "text",
			"down":         "10 of 5,000 findings | fault 4915. | fault 4915.",
			"typing":       "Step 1 of 2",
			"clicked":      "10 of 5,000 findings | fault 4935. | fault 4935.",
			"back":         "10 of 5,000 findings | fault 4915. | fault 4915.",
			"step":         "1 of 5,000 findings | fault 2005. | fault 2005.",
			"none":         "0 of 5,000 findings | No finding matches the filters.",
			"followed":     "5,000 findings | fault 4999. | fault 4999.",
			"scrolled":     "true",
		})
}

func TestHTMLWithoutFindings(t *testing.T) {
	browse(t, pageOf(t, &report.Report{Hidden: 2}), "", "1280,800", `
		press("ArrowDown"); press("ArrowRight"); enter("#text", "a");
		see("page", ["#summary", "#caveats li", "#count", "#nothing", "#finding"].flatMap(texts));`,
		map[string]string{"page": "0 errors, 0 warnings. | 2 possible findings hidden; --possible lists them. | 0 findings | No findings."})
}

func TestHTMLCountsWhatAChoiceWouldList(t *testing.T) {
	browse(t, pageOf(t, sampleReport(t, 12)), "", "1280,800", `
		const menus = (name) => see(name, all("option").filter((o) => o.value !== "all").map((o) => o.text), texts("#count"));
		menus("new");
		enter("#level", "warning"); menus("level");
		enter("#age", "all"); enter("#rule", "leak"); menus("rule");
		enter("#text", "0."); menus("text");`,
		map[string]string{
			"new":   "leak (3) | null-deref (3) | Errors (4) | Warnings (2) | New (6) | Known (6) | 6 of 12 findings",
			"level": "leak (1) | null-deref (1) | Errors (4) | Warnings (2) | New (2) | Known (2) | 2 of 12 findings",
			"rule":  "leak (2) | null-deref (2) | Errors (4) | Warnings (2) | New (1) | Known (1) | 2 of 12 findings",
			"text":  "leak (1) | null-deref (0) | Errors (1) | Warnings (1) | New (1) | Known (0) | 1 of 12 findings",
		})
}

func TestHTMLWithNothingNew(t *testing.T) {
	r := sampleReport(t, 9)
	r.Findings = r.Findings[6:]
	browse(t, pageOf(t, r), "", "1280,800", `
		const shown = (name) => see(name, ["#count", "#nothing h2", "#nothing button", "#message"].flatMap(texts));
		press("ArrowDown"); shown("opened");
		one("#nothing button").click(); shown("asked");
		history.back(); await settle(); shown("back");`,
		map[string]string{
			"opened": "0 of 3 findings | No new findings. | Show 3 known findings",
			"asked":  "3 findings | fault 6.",
			"back":   "0 of 3 findings | No new findings. | Show 3 known findings",
		})
}

func TestHTMLKeepsTheStepInSight(t *testing.T) {
	page := pageOf(t, sampleReport(t, 6))
	for _, window := range []string{"960,700", "500,600", "800,480", "1280,480"} {
		t.Run(window, func(t *testing.T) {
			const lost = `const lost = (...parts) => parts.filter((part) => !inSight(part));
				const lostStep = () => lost(".line.current", ".note.current", "#steps [aria-current]", "#next");`
			seen := play(t, page, "", window, lost+`
				let missing = [];
				for (let i = 0; i < 7; i++) { one("#next").click(); missing.push(...lostStep()); }
				for (let i = 0; i < 3; i++) { scrollTo(0, 0); press("ArrowLeft"); missing.push(...lostStep()); }
				await settle(); see("link", location.hash);
				for (let i = 0; i < 5; i++) { press("ArrowDown"); missing.push(...lost("[aria-selected=true]")); }
				see("missing", missing);`)
			browse(t, page, seen["link"], window, lost+`see("linked", texts("#progress"), lostStep());`, map[string]string{"linked": "Step 5 of 8"})
			if seen["missing"]+seen["error"] != "" {
				t.Errorf("out of sight: %v", seen)
			}
		})
	}
}

func TestHTMLFocusFollowsTheKeys(t *testing.T) {
	browse(t, pageOf(t, sampleReport(t, 40)), "#?age=all", "1280,560", `
		const at = (name) => see(name, texts("#message"), texts("#progress"), document.activeElement.id || document.activeElement.firstChild.textContent);
		const click = (target) => { target.focus(); target.click(); };
		click(all("#steps button")[1]); press("ArrowDown"); press("ArrowRight"); at("steps");
		see("tab stops", all("#steps button").filter((b) => b.tabIndex === 0).map((b) => b.firstChild.textContent));
		click(all(".line .badge")[0]); at("badge");
		click(one("#next")); at("next");
		one("main").scrollTop = 500;
		press("ArrowDown"); at("down"); see("heading", inSight("#heading"));
		press("End"); at("end"); see("row", inSight("[aria-selected=true]"));
		press("Home"); press("PageDown"); see("page", one("#message").textContent > "fault 1.");
		press("Home"); click(one("#theme")); press("ArrowDown"); at("theme");
		one("#code").focus(); press("ArrowDown"); press("ArrowRight"); at("code");`,
		map[string]string{
			"steps": "fault 0. | Step 4 of 8 | 4", "tab stops": "4", "badge": "fault 0. | Step 1 of 8 | 1", "next": "fault 0. | Step 2 of 8 | next",
			"down": "fault 1. | Step 1 of 8 | list", "heading": "true", "end": "fault 39. | Step 1 of 8 | list", "row": "true", "page": "true",
			"theme": "fault 1. | Step 1 of 8 | list", "code": "fault 1. | Step 2 of 8 | code",
		})
}

func TestHTMLMarksNothingInAnEditedSource(t *testing.T) {
	t.Chdir(t.TempDir())
	writeSourceAt(t, "same.cpp", "int *p = nullptr;\n")
	writeSourceAt(t, "edited.cpp", "// A new line.\nreturn *p;\n")
	r := &report.Report{Edited: []string{"edited.cpp", "unquoted.cpp"}, Findings: []report.Finding{{
		Rule: "null-deref", Level: report.Error, Message: "fault", Location: report.Location{File: "edited.cpp", Line: 1, Col: 8},
		Path: []report.Step{
			{Location: report.Location{File: "edited.cpp", Line: 40, Col: 1}, Message: "past the end"},
			{Location: report.Location{File: "same.cpp", Line: 1, Col: 10}, Message: "cause"},
		},
	}}}
	const doubt = "This source has changed since its IR was built. The step may no longer be on this line, so nothing is marked."
	browse(t, pageOf(t, r), "", "1280,800", `
		for (const name of ["past", "same", "edited"]) {
			see(name, ["#doubt p", ".note.current", ".line code"].flatMap(texts), all("mark, .line.current, .line.fault, .line .badge").length);
			press("ArrowRight");
		}`,
		map[string]string{"past": doubt + " | past the end | 0", "same": "cause | int *p = nullptr; | 3", "edited": doubt + " | fault | // A new line. | return *p; | 0"})
}
