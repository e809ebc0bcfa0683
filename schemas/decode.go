package schemas

import (
	"bytes"
	"cmp"
	"encoding/json"
	"errors"
	"reflect"
	"regexp"
	"strings"
	"unicode/utf8"
)

// embedded matches the names of embedded structs, which encoding/json puts in the path of a field.
var embedded = regexp.MustCompile(`\b[A-Z]\w*\.`)

// Decode reads one JSON value into a payload. It refuses unknown fields: a misspelt "audience" must not publish a secret.
func Decode(data []byte, into any) error {
	if !utf8.Valid(data) {
		return Errorf(Invalid, "the JSON is not valid UTF-8")
	}
	if err := CheckSize("the JSON", countValues(data), MaxJSONValues, "values"); err != nil {
		return err
	}
	decoder := json.NewDecoder(bytes.NewReader(data))
	decoder.DisallowUnknownFields()
	err := decoder.Decode(into)
	if wrong, ok := errors.AsType[*json.UnmarshalTypeError](err); ok {
		return Errorf(Invalid, "%s must be %s, not %s", cmp.Or(embedded.ReplaceAllString(wrong.Field, ""), "the body"), describe(wrong.Type), wrong.Value)
	}
	if err != nil {
		return Errorf(Invalid, "malformed JSON: %.200s", strings.TrimPrefix(err.Error(), "json: "))
	}
	if len(bytes.TrimSpace(data[decoder.InputOffset():])) > 0 {
		return Errorf(Invalid, "malformed JSON: there is more after byte %d", decoder.InputOffset())
	}
	return nil
}

// countValues is exact but for counting an empty list or object twice.
func countValues(data []byte) int {
	values, quoted := 1, false
	for i := 0; i < len(data); i++ {
		switch c := data[i]; {
		case c == '"':
			quoted = !quoted
		case c == '\\':
			i++
		case !quoted && (c == ',' || c == '[' || c == '{'):
			values++
		}
	}
	return values
}

func describe(t reflect.Type) string {
	if t == reflect.TypeFor[Time]() {
		return timeForms
	}
	switch t.Kind() {
	case reflect.String:
		return "a string"
	case reflect.Bool:
		return "true or false"
	case reflect.Slice:
		return "a list"
	case reflect.Struct, reflect.Map:
		return "an object"
	case reflect.Float32, reflect.Float64:
		return "a number"
	default:
		return "a whole number"
	}
}
