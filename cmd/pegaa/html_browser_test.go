package main

import (
	"bytes"
	"crypto/sha256"
	"encoding/base64"
	"encoding/json"
	"errors"
	"fmt"
	"html"
	"net/url"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"

	"github.com/google/go-cmp/cmp"

	"github.com/pegaa/pegaa/analyzer/report"
	"github.com/pegaa/pegaa/frontend/clang/clangtest"
)

// pageDriver gives a scenario the actions of a user, and writes what it sees into the page.
const pageDriver = `{
  const seen = {};
  const see = (name, ...values) => { seen[name] = values.flat().join(" | "); };
  const one = (selector) => document.querySelector(selector);
  const all = (selector) => [...document.querySelectorAll(selector)];
  const texts = (selector) => all(selector).filter((e) => e.checkVisibility()).map((e) => e.textContent);
  const enter = (selector, value) => {
    one(selector).focus();
    one(selector).value = value;
    one(selector).dispatchEvent(new Event("input", { bubbles: true }));
  };
  const press = (key) => document.activeElement.dispatchEvent(new KeyboardEvent("keydown", { key, bubbles: true }));
  const settle = () => new Promise((resolve) => setTimeout(resolve, 300));
  const reload = async () => { await settle(); location.reload(); await new Promise(() => {}); };
  const isReloaded = performance.getEntriesByType("navigation")[0].type === "reload";
  const inSight = (selector) => {
    const { left, top, height } = one(selector).getBoundingClientRect();
    return [top + 2, top + height - 2].every((y) => one(selector).contains(document.elementFromPoint(left + 6, y)));
  };
  const step = () => ["#progress", ".line.current .number", "mark", ".note.current"].flatMap(texts);
  addEventListener("error", (e) => see("error", e.message));
  addEventListener("securitypolicyviolation", (e) => see("violation", e.violatedDirective));
  addEventListener("load", async () => {
    try { SCENARIO } catch (e) { see("error", e.stack); }
    await settle();
    document.body.textContent = "SEEN" + JSON.stringify(seen) + "SEEN";
  });
}`

var seenByDriver = regexp.MustCompile(`SEEN(\{.*\})SEEN`)

// browse plays a scenario, and compares what it sees.
func browse(t *testing.T, page []byte, fragment, window, scenario string, want map[string]string) {
	t.Helper()
	if diff := cmp.Diff(want, play(t, page, fragment, window, scenario)); diff != "" {
		t.Errorf("in the browser (-want +got):\n%s", diff)
	}
}

// play opens a page in Chromium at a fragment, which starts with # if there is one, and returns what
// a scenario sees. The page keeps its policy, which is only made to allow the driver too.
func play(t *testing.T, page []byte, fragment, window, scenario string) map[string]string {
	t.Helper()
	chromium, dir := clangtest.Need(t, "chromium"), t.TempDir()
	driver := strings.Replace(pageDriver, "SCENARIO", scenario, 1)
	sum := sha256.Sum256([]byte(driver))
	page = bytes.Replace(page, []byte("script-src "), []byte("script-src 'sha256-"+base64.StdEncoding.EncodeToString(sum[:])+"' "), 1)
	page = bytes.Replace(page, []byte("<title>"), []byte("<script>"+driver+"</script><title>"), 1)
	address := url.URL{Scheme: "file", Path: filepath.Join(dir, "report.html")}
	writeSourceAt(t, address.Path, string(page))
	args := []string{
		"--headless", "--disable-gpu", "--disable-quic", "--no-first-run", "--disable-background-networking", "--disable-component-update",
		"--disable-sync", "--user-data-dir=" + filepath.Join(dir, "profile"), "--window-size=" + window, "--virtual-time-budget=30000", "--dump-dom",
	}
	if os.Geteuid() == 0 { // Chromium has no sandbox for root
		args = append(args, "--no-sandbox")
	}
	dom := output(t, chromium, append(args, address.String()+fragment)...)
	match := seenByDriver.FindSubmatch(dom)
	if match == nil {
		t.Fatalf("the scenario did not end:\n%.2000s", dom)
	}
	var got map[string]string
	if err := json.Unmarshal([]byte(html.UnescapeString(string(match[1]))), &got); err != nil {
		t.Fatal(err)
	}
	return got
}

func writeSourceAt(t *testing.T, path, text string) {
	t.Helper()
	if err := errors.Join(os.MkdirAll(filepath.Dir(path), 0o777), os.WriteFile(path, []byte(text), 0o666)); err != nil {
		t.Fatal(err)
	}
}

func pageOf(t *testing.T, r *report.Report) []byte {
	t.Helper()
	var page bytes.Buffer
	if err := r.WriteHTML(&page); err != nil {
		t.Fatal(err)
	}
	return page.Bytes()
}

// analyzedPage returns the page that the command writes for an input with errors.
func analyzedPage(t *testing.T, input string) []byte {
	t.Helper()
	var page bytes.Buffer
	cmd := newRootCommand()
	cmd.SetOut(&page)
	cmd.SetArgs([]string{"analyze", "--format", "html", input})
	if err := cmd.ExecuteContext(t.Context()); !errors.Is(err, errFindings) {
		t.Fatal(err)
	}
	return page.Bytes()
}

// sampleReport has findings in a.cpp, which it writes. Finding N says "fault N.", and has eight steps
// that lie far apart. The rules take turns, every third is a warning, and those after the sixth are known.
func sampleReport(t *testing.T, count int) *report.Report {
	t.Helper()
	t.Chdir(t.TempDir())
	writeSourceAt(t, "a.cpp", strings.Repeat("  p = p->next;\n", 200+count))
	r := &report.Report{Baseline: true}
	for n := range count {
		f := report.Finding{
			Rule: []string{"leak", "null-deref"}[n%2], Level: []report.Level{report.Warning, report.Error, report.Error}[n%3],
			Message: fmt.Sprintf("fault %d.", n), IsKnown: n >= 6, Location: report.Location{File: "a.cpp", Line: 200 + n, Col: 3},
		}
		for step := range 7 {
			f.Path = append(f.Path, report.Step{Location: report.Location{File: "a.cpp", Line: 10 + 25*step, Col: 7}, Message: "on the way"})
		}
		r.Findings = append(r.Findings, f)
	}
	return r
}
