// Package jsondoc matches and edits JSON values whose shape only their writer knows.
package jsondoc

import (
	"bytes"
	"encoding/json"
)

// Rewrite passes each string of a valid JSON value through edit, and leaves every other byte as it is.
// name is that of the field whose value the string is, and empty for a string in a list and for a name itself.
func Rewrite(value []byte, edit func(name, text string) string) []byte {
	var out []byte
	var name string
	done := 0
	for end := 0; ; {
		gap := bytes.IndexByte(value[end:], '"')
		if gap < 0 {
			break
		}
		if string(bytes.TrimSpace(value[end:end+gap])) != ":" {
			name = ""
		}
		start := end + gap
		end = stringEnd(value, start)
		text := unquote(value[start:end])
		if edited := edit(name, text); edited != text {
			quoted, _ := json.Marshal(edited) // Every string encodes.
			out, done = append(append(out, value[done:start]...), quoted...), end
		}
		name = text
	}
	if done == 0 {
		return value
	}
	return append(out, value[done:]...)
}

// stringEnd returns the offset that follows the string literal at start.
func stringEnd(value []byte, start int) int {
	i := start + 1
	for ; value[i] != '"'; i++ {
		if value[i] == '\\' {
			i++
		}
	}
	return i + 1
}

func unquote(literal []byte) (text string) {
	if bytes.IndexByte(literal, '\\') < 0 {
		return string(literal[1 : len(literal)-1])
	}
	_ = json.Unmarshal(literal, &text) // The whole value is valid.
	return text
}
