package graphfile

import (
	"bytes"
	"encoding/json"
	"errors"
	"slices"
	"unicode/utf8"

	"github.com/pegaa/pegaa/solver"
)

// A jsonParser walks the tokens of a document, because decoding it into structs
// would lose the lines, and let a repeated key replace an earlier one.
type jsonParser struct {
	*builder
	text    []byte
	decoder *json.Decoder
	line    int // at text[counted]
	counted int
}

func parseJSON(text []byte, b *builder) error {
	p := &jsonParser{builder: b, text: text, decoder: json.NewDecoder(bytes.NewReader(text)), line: 1}
	p.decoder.UseNumber()
	if err := p.checkSyntax(); err != nil {
		return err
	}
	if bytes.TrimSpace(text)[0] == '[' {
		return p.array("the document", p.readEdge)
	}
	hasEdges := false
	p.token()
	err := p.members(func(key string) error {
		switch key {
		case "nodes":
			return p.array(`"nodes"`, p.readNode)
		case "edges":
			hasEdges = true
			return p.array(`"edges"`, p.readEdge)
		}
		return p.skip()
	})
	if err == nil && !hasEdges {
		return errorAt(1, `the object has no "edges"; want {"nodes": [...], "edges": [...]} or an array of edges`)
	}
	return err
}

// checkSyntax runs first, so that reading tokens cannot fail.
func (p *jsonParser) checkSyntax() error {
	if !utf8.Valid(p.text) {
		for line := range bytes.Lines(p.text) {
			if !utf8.Valid(line) {
				return errorAt(p.line, "the line is not UTF-8; save the file as UTF-8")
			}
			p.line++
		}
	}
	if json.Valid(p.text) {
		return nil
	}
	err := json.Unmarshal(p.text, new(json.RawMessage))
	if fault, ok := errors.AsType[*json.SyntaxError](err); ok {
		return errorAt(p.lineAt(max(int(fault.Offset)-1, 0)), "invalid JSON: %v", fault)
	}
	return err
}

// lineAt returns the line of an offset, which is no less than the last one.
func (p *jsonParser) lineAt(offset int) int {
	p.line += bytes.Count(p.text[p.counted:offset], []byte("\n"))
	p.counted = offset
	return p.line
}

// token returns the next token, and moves line to it.
func (p *jsonParser) token() json.Token {
	token, _ := p.decoder.Token()
	p.lineAt(int(p.decoder.InputOffset()))
	return token
}

func (p *jsonParser) skip() error { return p.decoder.Decode(new(json.RawMessage)) }

func (p *jsonParser) array(what string, element func() error) error {
	if p.token() != json.Delim('[') {
		return errorAt(p.line, "%s must be an array", what)
	}
	return p.rest(element)
}

// members reads an object after its opening brace.
func (p *jsonParser) members(member func(key string) error) error {
	return p.rest(func() error {
		key, _ := p.token().(string)
		return member(key)
	})
}

func (p *jsonParser) rest(item func() error) error {
	for p.decoder.More() {
		if err := item(); err != nil {
			return err
		}
	}
	p.token()
	return nil
}

// scalar returns a string, or a number as it is written.
func scalar(token json.Token) ([]byte, bool) {
	switch t := token.(type) {
	case string:
		return []byte(t), true
	case json.Number:
		return []byte(t), true
	}
	return nil, false
}

// fields reads an object after its opening brace, and returns the values of the
// given keys; nil for one that is absent.
func (p *jsonParser) fields(keys ...string) ([][]byte, error) {
	values := make([][]byte, len(keys))
	return values, p.members(func(key string) error {
		i, ok := slices.Index(keys, key), false
		if i < 0 {
			return p.skip()
		}
		if values[i] != nil {
			return errorAt(p.line, "the object has %q twice", key)
		}
		if values[i], ok = scalar(p.token()); !ok {
			return errorAt(p.line, "%q must be a string or a number", key)
		}
		return nil
	})
}

func (p *jsonParser) readNode() error {
	token := p.token()
	line := p.line
	name, _ := scalar(token)
	if token == json.Delim('{') {
		values, err := p.fields("id")
		if err != nil {
			return err
		}
		name = values[0]
	}
	if name == nil {
		return errorAt(line, `a node must be a name or {"id": name}`)
	}
	_, err := p.vertex(name, line)
	return err
}

func (p *jsonParser) readEdge() error {
	const want = `want {"source": ..., "target": ..., "label": ...}`
	if p.token() != json.Delim('{') {
		return errorAt(p.line, "an edge is not an object; %s", want)
	}
	line, keys := p.line, []string{"source", "target", "label"}
	values, err := p.fields(keys...)
	if err != nil {
		return err
	}
	var ends [2]solver.Vertex
	for i := range ends {
		if values[i] == nil {
			return errorAt(line, "an edge has no %q; %s", keys[i], want)
		}
		if ends[i], err = p.vertex(values[i], line); err != nil {
			return err
		}
	}
	return p.edge(ends[0], ends[1], values[2], line)
}
