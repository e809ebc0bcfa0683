package jsondoc

import (
	"encoding/json"
	"strings"
	"testing"

	"github.com/stretchr/testify/assert"
	"github.com/stretchr/testify/require"
)

func TestRewriteChangesOnlyStrings(t *testing.T) {
	var seen []string
	got := Rewrite([]byte(`{"b" : "x\"", "a":[1.50, "y", {"c":"\u00e9"}], "d":2,"e":null}`), func(name, text string) string {
		seen = append(seen, name+"="+text)
		return strings.ReplaceAll(text, "y", `"`)
	})
	assert.Equal(t, []string{"=b", `b=x"`, "=a", "=y", "=c", "c=é", "=d", "=e"}, seen)
	assert.Equal(t, `{"b" : "x\"", "a":[1.50, "\"", {"c":"\u00e9"}], "d":2,"e":null}`, string(got)) //nolint:testifylint // The bytes matter.
}

func FuzzRewriteKeepsJSONValid(f *testing.F) {
	f.Add([]byte(`{"a\\":["\\\"",""]}`))
	f.Fuzz(func(t *testing.T, value []byte) {
		if json.Valid(value) {
			assert.Equal(t, value, Rewrite(value, func(_, text string) string { return text }))
			assert.True(t, json.Valid(Rewrite(value, func(_, text string) string { return text + `\"` })))
		}
	})
}

func TestFilters(t *testing.T) {
	value := Decode([]byte(`{"n": 2, "big": 9007199254740993, "day": "2026-03-01", "text": "10", "name": "Nan", "list": [1, {"a": 1, "b": 2}]}`))
	for filter, want := range map[string]bool{
		`{"n": 2.0}`:                     true,
		`{"n": "2"}`:                     false,
		`{"big": 9007199254740992}`:      false,
		`{"n": {"$gt": 1, "$lte": 2}}`:   true,
		`{"text": {"$gt": 9}}`:           true,
		`{"day": {"$lt": "2026-04-01"}}`: true,
		`{"day": {"$gt": 1}}`:            false,
		`{"name": {"$lt": 1}}`:           false,
		`{"absent": null}`:               true,
		`{"absent": {"$lt": 1}}`:         false,
		`{"list": [1, {"a": 1}]}`:        true,
		`{"list": [1]}`:                  false,
		`{"list": {"$eq": [1, {}]}}`:     false,
		`{"n": {"deep": null}}`:          false,
	} {
		test, err := Compile(Decode([]byte(filter)))
		require.NoError(t, err)
		assert.Equal(t, want, test(value), filter)
	}
	_, err := Compile(Decode([]byte(`{"n": [{"$in": [2]}]}`)))
	assert.ErrorContains(t, err, `"$in"`)
}
