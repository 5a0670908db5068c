package main

import (
	"bufio"
	"encoding/json"
	"text/template"
)

// As an HTTP listener does, this decodes the body before it renders.
func load(source string, out *bufio.Writer) func([]byte) {
	compiled := must(template.New("report").Parse(source))
	return func(message []byte) {
		var body any
		check(json.Unmarshal(message, &body))
		check(compiled.Execute(out, map[string]any{"output": body}))
	}
}
