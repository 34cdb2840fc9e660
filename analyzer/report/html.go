package report

import (
	"crypto/sha256"
	"embed"
	"encoding/base64"
	"fmt"
	"html/template"
	"io"
	"strings"
)

//go:embed html.tmpl html.css html_*.js
var htmlAssets embed.FS

// WriteHTML writes a report as one page that needs no other file.
//
// The findings are data in the page. Its script draws only those in view, and gives the user's
// text to the browser only as text nodes.
func (r *Report) WriteHTML(w io.Writer) error {
	layout, err := template.ParseFS(htmlAssets, "html.tmpl")
	if err != nil {
		return err
	}
	style, err := joinAssets("html.css")
	if err != nil {
		return err
	}
	script, err := joinAssets("html_dom.js", "html_hierarchy.js", "html_source.js", "html_path.js", "html_list.js",
		"html_finding.js", "html_filters.js", "html_address.js", "html_theme.js", "html_main.js")
	if err != nil {
		return err
	}
	caveats := r.caveats()
	for i, note := range caveats {
		caveats[i] = Printable(note)
	}
	return layout.Execute(w, struct {
		Policy, Summary string
		Caveats         []string
		Baseline        bool
		Style           template.CSS
		Script          template.JS
		Data            htmlData
	}{policy(style, script), r.summary(), caveats, r.Baseline, template.CSS(style), template.JS(script), r.htmlData()})
}

// joinAssets returns embedded files as a browser hashes them: without the CRs that a checkout may have added.
func joinAssets(names ...string) (string, error) {
	var all []byte
	for _, name := range names {
		text, err := htmlAssets.ReadFile(name)
		if err != nil {
			return "", err
		}
		all = append(all, text...)
	}
	return strings.ReplaceAll(string(all), "\r", ""), nil
}

// policy allows the page its own style and script, and forbids it to load anything or to parse a string as markup.
func policy(style, script string) string {
	hash := func(text string) string {
		sum := sha256.Sum256([]byte(text))
		return base64.StdEncoding.EncodeToString(sum[:])
	}
	return fmt.Sprintf("default-src 'none'; style-src 'sha256-%s'; script-src 'sha256-%s'; "+
		"base-uri 'none'; form-action 'none'; require-trusted-types-for 'script'", hash(style), hash(script))
}
