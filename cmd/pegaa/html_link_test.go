package main

import (
	"strings"
	"testing"

	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// showsAll has a scenario note all that an address should bring back.
const showsAll = `const shown = (name) => see(name, texts("#message"), texts("#progress"), texts("#theme"), all("#filters > *").map((c) => c.value));`

func TestHTMLAddressKeepsTheView(t *testing.T) {
	r := sampleReport(t, 12)
	r.Findings[7].Message += " a&b=c#d?é%+"
	page := pageOf(t, r)
	const setUp = `enter("#age", "known"); enter("#level", "error"); enter("#rule", "null-deref"); enter("#text", "&b=c#d?é%+ fault");
		one("#theme").click(); one("#next").click(); one("#next").click();`
	const view = "fault 7. a&b=c#d?é%+ | Step 3 of 8 | Light | &b=c#d?é%+ fault | null-deref | error | known"
	seen := play(t, page, "#?theme=light", "1280,800", showsAll+`
		if (!isReloaded) { `+setUp+` await reload(); }
		shown("reloaded"); see("address", location.hash); see("link", one("#link").hash);`)
	if seen["reloaded"] != view || seen["link"] != seen["address"] {
		t.Errorf("after a reload: %v", seen)
	}
	browse(t, page, seen["address"], "1280,800", showsAll+`shown("copied");`, map[string]string{"copied": view})

	id, _, _ := strings.Cut(seen["address"], "?")
	browse(t, page, id+"?theme=light&step=99&rule=gone&level=warning&text=fault", "1280,800", showsAll+`shown("hidden");
		location.hash = "#?step=-1&age=%ff"; await settle(); shown("garbled");`,
		map[string]string{
			"hidden":  "fault 7. a&b=c#d?é%+ | Step 8 of 8 | Dark | fault | all | all | all",
			"garbled": "fault 0. | Step 1 of 8 | Dark |  | all | all | new",
		})
}

func TestHTMLBackKeepsTheView(t *testing.T) {
	browse(t, pageOf(t, sampleReport(t, 12)), "#?theme=light", "1280,800", showsAll+`
		enter("#rule", "leak"); one("#next").click(); one("#next").click();
		all(".row")[1].click(); enter("#age", "all"); one("#theme").click();
		one("#list").focus();
		const entries = history.length;
		for (let i = 0; i < 300; i++) press(i % 2 ? "ArrowLeft" : "ArrowRight"); // more than a browser lets a page rewrite its address
		press("ArrowRight"); await settle(); see("entries", history.length - entries);
		history.back(); await settle(); shown("back"); await settle(); see("theme", location.hash.endsWith("theme=dark"));
		history.forward(); await settle(); shown("forward");`,
		map[string]string{
			"entries": "0", "theme": "true",
			"back":    "fault 0. | Step 3 of 8 | Light |  | leak | all | new",
			"forward": "fault 2. | Step 2 of 8 | Light |  | leak | all | all",
		})
}

func TestHTMLLinksInALaterReport(t *testing.T) {
	t.Chdir(t.TempDir())
	clang := build{clang: clangtest.Need(t, "clang++-22")}
	pageFor := func(lines ...string) []byte {
		writeSourceAt(t, "a.cpp", strings.Join(lines, "\n"))
		return analyzedPage(t, clang.compile(t, "a.cpp"))
	}
	const use = "  {\n    int *p = nullptr;\n    if (n++ == 1)\n      return *p;\n  }"
	const start, end = "int f(int n) {", "  return 0;\n}"
	const other = "int g() {\n  int *q = nullptr;\n  return *q;\n}"
	links := play(t, pageFor(other, start, use, use, use, end), "", "1280,800", `
		for (const name of ["other", "first", "second"]) { see(name, one("#link").hash); press("ArrowDown"); }`)
	later := pageFor("// Lines shift, and one of three like ones goes.", other, start, use, use, end)
	const gone = "The linked finding is not in this report."
	browse(t, later, links["first"], "1280,800", `
		const shown = (name) => see(name, ["#about a", "[aria-selected=true] .place", "#nothing h2"].flatMap(texts));
		shown("first"); see("offered", texts("#nothing a").includes("a.cpp:10:14"));
		one("#theme").click(); await settle(); see("address", location.hash.startsWith("`+links["first"]+`"));
		all("#nothing a").find((a) => a.textContent === "a.cpp:10:14").click(); await settle(); shown("chosen");
		for (const [name, link] of [["second", "`+links["second"]+`"], ["other", "`+links["other"]+`"], ["unknown", "#0123456789ab"]]) {
			location.hash = link; await settle(); shown(name);
		}
		see("none offered", all("#nothing a").length);
		press("ArrowDown"); shown("down");`,
		map[string]string{
			"first": gone, "offered": "true", "address": "true", "chosen": "a.cpp:10:14 | a.cpp:10:14", "second": gone,
			"other": "a.cpp:4:10 | a.cpp:4:10", "unknown": gone, "none offered": "0", "down": "a.cpp:4:10 | a.cpp:4:10",
		})
}
