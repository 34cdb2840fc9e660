package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"

	"github.com/owenrumney/go-sarif/v3/pkg/report/v210/sarif"
)

// WriteSARIF writes a report as SARIF 2.1.0.
func (r *Report) WriteSARIF(w io.Writer) error {
	driver, sources := sarif.NewToolComponent().WithName("pegaa"), Sources{}
	for _, rule := range r.Rules {
		text := func(s string) *sarif.MultiformatMessageString { return sarif.NewMultiformatMessageString().WithText(s) }
		driver.AddRule(sarif.NewReportingDescriptor().WithID(rule.ID).
			WithShortDescription(text(rule.Summary)).WithFullDescription(text(rule.Help)).WithHelp(text(rule.Help)).
			WithDefaultConfiguration(sarif.NewReportingConfiguration().WithLevel(string(Error))))
	}
	run := sarif.NewRun().WithTool(sarif.NewTool().WithDriver(driver)).WithColumnKind("unicodeCodePoints")
	invocation := sarif.NewInvocation().WithExecutionSuccessful(true)
	for _, note := range r.caveats() {
		invocation.AddToolExecutionNotification(sarif.NewNotification().WithLevel("note").WithMessage(message(note)))
	}
	run.AddInvocation(invocation)
	for _, f := range r.Findings {
		where := location(f.Location, sources)
		where.AddLogicalLocation(sarif.NewLogicalLocation().WithFullyQualifiedName(f.Function).WithKind("function"))
		result := sarif.NewResult().WithRuleID(f.Rule).WithLevel(string(f.Level)).WithMessage(message(f.Message)).
			WithRuleIndex(slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.ID == f.Rule })).
			WithLocations([]*sarif.Location{where})
		flow := sarif.NewThreadFlow()
		for _, step := range append(slices.Clip(f.Path), Step{f.Location, f.Message}) {
			flow.AddLocation(sarif.NewThreadFlowLocation().WithLocation(location(step.Location, sources).WithMessage(message(step.Message))))
		}
		run.Results = append(run.Results, result.AddCodeFlow(sarif.NewCodeFlow().AddThreadFlow(flow)))
	}
	log := sarif.NewReport()
	log.Runs = append(log.Runs, run)
	if err := log.PrettyWrite(w); err != nil {
		return err
	}
	_, err := io.WriteString(w, "\n")
	return err
}

// message escapes the square brackets that would make a link (SARIF 2.1.0, section 3.11.6).
func message(text string) *sarif.Message {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarif.NewTextMessage(text)
}

// location gives a place the extent of the word there, since IR has only its start.
func location(at Location, sources Sources) *sarif.Location {
	line := max(at.Line, 1)
	region := sarif.NewRegion().WithStartLine(line).WithEndLine(line)
	if at.Col > 0 {
		col := at.Col
		if before, ok := sources.before(at); ok {
			col = utf8.RuneCountInString(before) + 1
		}
		region.WithStartColumn(col).WithEndColumn(col + max(utf8.RuneCountInString(sources.Word(at)), 1))
	}
	uri := url.URL{Path: filepath.ToSlash(at.File)}
	return sarif.NewLocation().WithPhysicalLocation(sarif.NewPhysicalLocation().
		WithArtifactLocation(sarif.NewArtifactLocation().WithURI(uri.String())).WithRegion(region))
}
