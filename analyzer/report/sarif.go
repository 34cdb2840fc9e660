package report

import (
	"io"
	"net/url"
	"path/filepath"
	"slices"
	"strings"
	"unicode/utf8"
)

// The parts of SARIF 2.1.0 that a report uses.
type (
	sarifLog struct {
		Schema  string     `json:"$schema"`
		Version string     `json:"version"`
		Runs    []sarifRun `json:"runs"`
	}
	sarifRun struct {
		Tool struct {
			Driver struct {
				Name  string      `json:"name"`
				Rules []sarifRule `json:"rules"`
			} `json:"driver"`
		} `json:"tool"`
		Invocations [1]struct {
			Successful    bool                `json:"executionSuccessful"`
			Notifications []sarifNotification `json:"toolExecutionNotifications,omitempty"`
		} `json:"invocations"`
		ColumnKind string        `json:"columnKind"`
		Results    []sarifResult `json:"results"`
		Properties struct {
			Shard []byte `json:"shard"`
		} `json:"properties,omitzero"`
	}
	sarifText struct {
		Text string `json:"text"`
	}
	sarifRule struct {
		ID    string    `json:"id"`
		Short sarifText `json:"shortDescription"`
		Full  sarifText `json:"fullDescription"`
		Help  sarifText `json:"help"`
	}
	sarifNotification struct {
		Level     string          `json:"level"`
		Message   sarifText       `json:"message"`
		Locations []sarifLocation `json:"locations,omitempty"`
	}
	sarifResult struct {
		RuleID        string            `json:"ruleId"`
		RuleIndex     int               `json:"ruleIndex"`
		Level         Level             `json:"level"`
		Message       sarifText         `json:"message"`
		Locations     [1]sarifLocation  `json:"locations"`
		Fingerprints  map[string]string `json:"partialFingerprints"`
		BaselineState string            `json:"baselineState,omitempty"`
		CodeFlows     [1]struct {
			ThreadFlows [1]struct {
				Locations []sarifStep `json:"locations"`
			} `json:"threadFlows"`
		} `json:"codeFlows"`
		Properties struct {
			Identities []Identity `json:"pegaaIdentity/v1"`
		} `json:"properties,omitzero"`
	}
	sarifStep struct {
		Location sarifLocation `json:"location"`
	}
	sarifLocation struct {
		Physical struct {
			Artifact struct {
				URI string `json:"uri"`
			} `json:"artifactLocation"`
			Region sarifRegion `json:"region"`
		} `json:"physicalLocation"`
		Logical []sarifFunction `json:"logicalLocations,omitempty"`
		Message sarifText       `json:"message,omitzero"`
	}
	sarifRegion struct {
		StartLine   int `json:"startLine"`
		StartColumn int `json:"startColumn,omitzero"`
		EndLine     int `json:"endLine"`
		EndColumn   int `json:"endColumn,omitzero"`
	}
	sarifFunction struct {
		Name string `json:"fullyQualifiedName"`
		Kind string `json:"kind"`
	}
)

const sarifSchema = "https://docs.oasis-open.org/sarif/sarif/v2.1.0/errata01/os/schemas/sarif-schema-2.1.0.json"

// WriteSARIF writes a report as SARIF 2.1.0.
func (r *Report) WriteSARIF(w io.Writer) error {
	run, sources := sarifRun{ColumnKind: "unicodeCodePoints", Results: []sarifResult{}}, Sources{}
	driver, invocation := &run.Tool.Driver, &run.Invocations[0]
	// GitHub refuses all the results of a run that was not successful. One that has a report has done
	// what it could, and warns of the sources that it had to leave out.
	driver.Name, invocation.Successful = "pegaa", true
	run.Properties.Shard = r.Shard
	for _, rule := range r.Rules {
		driver.Rules = append(driver.Rules, sarifRule{rule.ID, message(rule.Summary), message(rule.Help), message(rule.Help)})
	}
	for i, note := range r.caveats() {
		level := map[bool]string{true: "warning", false: "note"}[i < len(r.Failed)] // they come first
		invocation.Notifications = append(invocation.Notifications, sarifNotification{Level: level, Message: message(note)})
	}
	for _, f := range r.Inventory.Exhausted {
		invocation.Notifications = append(invocation.Notifications, sarifNotification{
			"note", message("The search of " + f.Function + " was cut short, so a bug in it may be missed."), []sarifLocation{location(f.Location, sources)},
		})
	}
	written := map[string]bool{} // the instances of identities
	for _, f := range r.Findings {
		result := sarifResult{
			RuleID: f.Rule, RuleIndex: slices.IndexFunc(r.Rules, func(rule Rule) bool { return rule.ID == f.Rule }),
			Level: f.Level, Message: message(f.Message), Locations: [1]sarifLocation{location(f.Location, sources)},
		}
		if result.Fingerprints = map[string]string{fingerprintKey: f.Fingerprint}; r.Baseline {
			result.BaselineState = map[bool]string{true: "unchanged", false: "new"}[f.IsKnown]
		}
		result.Locations[0].Logical = []sarifFunction{{f.Function, "function"}}
		result.Properties.Identities = storedIdentities(f.Identities, written)
		flow := &result.CodeFlows[0].ThreadFlows[0]
		for _, step := range append(slices.Clip(f.Path), Step{f.Location, f.Message}) {
			at := location(step.Location, sources)
			at.Message = message(step.Message)
			flow.Locations = append(flow.Locations, sarifStep{at})
		}
		run.Results = append(run.Results, result)
	}
	return writeJSON(w, sarifLog{sarifSchema, "2.1.0", []sarifRun{run}})
}

// storedIdentities returns those that have not been written yet, in an order that does not depend on the searches.
func storedIdentities(all []Identity, written map[string]bool) []Identity {
	if all == nil {
		return nil
	}
	stored := []Identity{}
	for _, id := range slices.SortedFunc(slices.Values(all), func(a, b Identity) int { return strings.Compare(a.Instance, b.Instance) }) {
		if !written[id.Instance] {
			written[id.Instance], stored = true, append(stored, id.withFiles(uriOf))
		}
	}
	return stored
}

func uriOf(file string) string { return (&url.URL{Path: filepath.ToSlash(file)}).String() }

var braces = strings.NewReplacer("{", "{{", "}", "}}")

// message escapes the braces that would make a placeholder, and the square brackets that would make a link
// (SARIF 2.1.0, sections 3.11.5 and 3.11.6).
func message(text string) sarifText {
	if strings.Contains(text, "](") {
		text = strings.NewReplacer(`\`, `\\`, "[", `\[`, "]", `\]`).Replace(text)
	}
	return sarifText{braces.Replace(text)}
}

// location gives a place the extent of the word there, since IR has only its start.
func location(at Location, sources Sources) (l sarifLocation) {
	region := sarifRegion{StartLine: max(at.Line, 1), EndLine: max(at.Line, 1), StartColumn: max(at.Col, 0)}
	if before, ok := sources.before(at); ok {
		region.StartColumn = utf8.RuneCountInString(before) + 1
	}
	if region.StartColumn > 0 {
		region.EndColumn = region.StartColumn + max(utf8.RuneCountInString(sources.Word(at)), 1)
	}
	l.Physical.Artifact.URI, l.Physical.Region = uriOf(at.File), region
	return l
}
