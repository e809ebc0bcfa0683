package importer

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/stretchr/testify/require"
	"golang.org/x/text/encoding/unicode"

	"github.com/lore/lore/schemas"
)

func fixture(t testing.TB, name string) string {
	content, err := os.ReadFile(filepath.Join("testdata", name))
	require.NoError(t, err)
	return string(content)
}

// entries checks a file with the given name and content, and returns what it holds.
func entries(t testing.TB, name, content string, options Options) ([]entry, error) {
	options.Name = "doc"
	im, err := Check(t.Context(), []string{save(t, t.TempDir(), name, content)}, options)
	if err != nil {
		return nil, err
	}
	defer im.Close()
	var all []entry
	err = im.read(im.sources[0], map[string]int{}, func(e entry) error { all = append(all, e); return nil })
	return all, err
}

// read describes each entry of a good file as its non-empty fields.
func read(t *testing.T, name, content string) []string {
	all, err := entries(t, name, content, Options{})
	require.NoError(t, err)
	var lines []string
	for _, e := range all {
		var at schemas.Time
		fields := []string{e.user, e.session}
		if e.turn != nil {
			fields, at = append(fields, e.turn.Role, e.turn.Name, e.turn.Text), e.turn.At
		} else {
			fields, at = append(fields, strings.Split(e.fact.Subject, "#")[0], e.fact.Attribute, e.fact.Value, e.fact.Text), e.fact.At
		}
		if !at.IsZero() {
			fields = append(fields, at.Format(time.RFC3339Nano))
		}
		lines = append(lines, strings.Join(strings.FieldsFunc(strings.Join(fields, "|"), func(r rune) bool { return r == '|' }), "|"))
	}
	return lines
}

var fixtures = map[string][]string{
	"openai.json": {
		"ana|system|Be brief.",
		"ana|user|Ana|I live in Malmö.\n\nWill it rain?",
		`ana|assistant|forecast({"city":"Malmö"})`,
		`ana|tool|forecast|{"mm":4.50,"rain":true}`,
		"ana|assistant|Yes.",
	},
	"anthropic.json": {
		"system|You track parcels.",
		"user|Where is order 7?",
		"assistant|Let me look.\n\n" + `track({"full":false,"order":7})`,
		"tool|track|I am in Kiel.",
		"user|Thanks.",
	},
	"conversations.json": {
		"bikes-1|user|I ride a tandem.|2026-01-01T00:02:00.5Z",
		"bikes-1|assistant|print(54)|2026-01-01T00:02:00.5Z",
	},
	"mem0.json": {
		"ana|Prefers aisle seats|2026-01-10T08:00:00.123456-08:00",
		"ben|Is allergic to kiwi|2026-02-01T10:00:00Z",
	},
	"facts.csv": {
		"Ana|city|Malmö|Ana lives in Malmö, Sweden.|2026-01-20T00:00:00Z",
		"Ben|employer|Corvane|Ben's employer: Corvane|2026-03-24T00:00:00Z",
		`The office screen is 55" wide.`,
	},
	"policy.md": {
		"doc|Returns|Returns\n\nApplies to every shop.",
		"doc|Returns > Refunds|Returns > Refunds\n\nRefunds take five days.\n\n```sh\n# not a heading\n```",
		"doc|Returns > Never promise a date|Returns > Never promise a date",
		"doc|Returns > Exchanges|Returns > Exchanges\n\nSizes are swapped for free.",
	},
}

func TestEachFormatHoweverItWasSaved(t *testing.T) {
	for name, want := range fixtures {
		content := fixture(t, name)
		utf16, err := unicode.UTF16(unicode.LittleEndian, unicode.UseBOM).NewEncoder().String(content)
		require.NoError(t, err)
		for how, saved := range map[string]string{
			"as it is": content, "with a BOM": "\uFEFF" + content, "as UTF-16": utf16,
			"with CRLF": strings.ReplaceAll(content, "\n", "\r\n"), "with CR": strings.ReplaceAll(content, "\n", "\r"),
			"with blank lines after": content + "\n  \n", "with no last line end": strings.TrimSpace(content),
		} {
			require.Equal(t, want, read(t, name, saved), "%s %s", name, how)
		}
		require.Equal(t, want, read(t, "no-extension", content), name)
	}
}

func TestShapesOfMessages(t *testing.T) {
	for content, want := range map[string][]string{
		`{"Role": "Human", "text": "a", "session_id": 7}` + "\n" + `{"role": "ai", "content": "b"}`:           {"7|user|a", "assistant|b"},
		`[[{"role": "user", "content": "a"}], [{"role": "user", "content": "b"}]]`:                            {"user|a", "user|b"},
		`[{"uuid": "u", "chat_messages": [{"sender": "human", "text": "a", "content": []}]}]`:                 {"u|user|a"},
		`{"conversations": [{"id": "c", "messages": [{"role": "user", "content": "a"}]}], "user_id": "ana"}`:  {"ana|c|user|a"},
		`[{"call_id": "1", "name": "f", "arguments": "{}"}, {"call_id": "1", "output": "ok"}]`:                {"assistant|f({})", "tool|f|ok"},
		`[{"role": "assistant", "function_call": {"name": "f"}}, {"role": "function", "content": [1, null]}]`: {"assistant|f()", "tool|[1,null]"},
		`{"turns": 1, "messages": [{"role": "user", "content": "a", "results": [], "memory": "m"}]}`:          {"user|a"},
		`[{"role": "user", "content": " "}, {"role": "assistant", "content": null}]`:                          nil,
	} {
		require.Equal(t, want, read(t, "chat.json", content), content)
	}
}

func TestTablesAsPeopleSaveThem(t *testing.T) {
	want := []string{"Ana|city|Lund|Ana's city: Lund|2026-01-20T00:00:00Z"}
	for _, content := range []string{
		"Subject;Attribute;Value;Date\nAna;city;Lund;20.01.2026\n;;;\n",
		"Staff, by city\n\nvalue\tsubject\tattribute\tValid from\tnote\nLund\tAna\tcity\t20 Jan 2026\t\n",
		"sep=,\nsubject , attribute, value, at,\n\n Ana , \"city\", Lund, 1/20/2026,\n",
	} {
		require.Equal(t, want, read(t, "facts.csv", content), content)
	}
	require.Equal(t, []string{"Red, not green."}, read(t, "facts.csv", "text\nRed, not green.\n"))
}

func TestErrorsNameTheLineAndTheCause(t *testing.T) {
	const hello, header = `{"role": "user", "content": "Hello"}` + "\n", `{"lore": {"format": 1}}` + "\n"
	for _, bad := range []struct{ name, content, want string }{
		{"a.jsonl", hello + `{"role": "user", "content": ` + "\n", "a.jsonl:2: the JSON that starts here is never closed"},
		{"a.jsonl", hello + `{"role": "user", "content": ` + "\n" + hello + hello, "a.jsonl:2: the JSON that starts here is malformed at line 4"},
		{"a.jsonl", hello + "\n]\n", "a.jsonl:3: malformed JSON"},
		{"a.json", "{\"messages\": [\n" + hello + hello + "]}", "a.json:3: malformed JSON"},
		{"a.json", "[\n" + hello, "a.json:1: the JSON that starts here is never closed"},
		{"a.json", "[{\"mapping\": {\n\n\"a\": nul}}]", "a.json:1: the JSON that starts here is malformed at line 3"},
		{"a.jsonl", hello + `{"role": "pirate", "content": "Arr"}`, `a.jsonl:2: role must be user, assistant, tool or system, not "pirate"`},
		{"a.jsonl", hello + `{"role": "user", "contnet": "Hi"}`, `a.jsonl:2: the message has no "content"`},
		{"a.jsonl", `{"role": "user", "content": 5}`, "a.jsonl:1: content must be a string or a list of parts"},
		{"a.jsonl", `{"role": "user", "content": {"words": "Hi"}}`, "a.jsonl:1: a part of the content has neither a type nor a text"},
		{"a.jsonl", `{"role": "user", "content": "` + strings.Repeat("x", schemas.MaxTurnBytes+1) + `"}`, "a.jsonl:1: message.text has 1048577 bytes"},
		{"a.json", `{"scope": {"audience": ["team:hr"]}, "turns": []}`, "give --audience"},
		{"a.json", `{"prompt": "Hi"}`, `this object has ["prompt"]`},
		{"a.json", `{"mapping": {"a": {"parent": "a"}}, "current_node": "a"}`, "loop"},
		{"a.json", strings.Repeat("[", 100), "nested too deeply"},
		{"a.json", " \n", "a.json is empty"},
		{"a.jsonl", header + `{"retention": {"days": 1}}`, "a.jsonl:2: the export was cut short"},
		{"a.jsonl", header + `{"end": {"records": 1}}`, "a.jsonl:2: the export should have 1 records, but has 0"},
		{"a.jsonl", hello + header, "a.jsonl:1: an export cannot share a file"},
		{"a.jsonl", `{"lore": {"format": 99}}`, "upgrade lore"},
		{"a.csv", "text,at\nOne,\n\nTwo,01/02/2026\n", `a.csv:4: "01/02/2026" could have its day or its month first`},
		{"a.csv", "text,at\nRed, not green,2026-01-01\n", "a.csv:2: the header has 2 cells, but this row has 3"},
		{"a.csv", "at,text\n,\"One\n,Two\n", "a.csv:2: a quoted cell is not closed"},
		{"a.csv", "name,city\nAna,Lund\n", "a.csv:1: no header names a text column"},
		{"a.csv", "text,fact\nOne,Two\n", "both give a fact's text"},
		{"a.csv", "text,audience\nOne,team:hr\n", "give --audience"},
		{"a.csv", "text\nOne\nMalm\xf6\n", "a.csv:3: this is not UTF-8 text"},
		{"a.yaml", "role: user", "lore does not know .yaml files"},
	} {
		_, err := entries(t, bad.name, bad.content, Options{})
		require.ErrorContains(t, err, bad.want)
		require.Equal(t, schemas.Invalid, schemas.CodeOf(err), bad.want)
	}
}

func TestOptionsSettleWhatIsAmbiguous(t *testing.T) {
	all, err := entries(t, "a.dat", "text,at\nMalm\xf6,01/02/2026 09:30\n", Options{
		Encoding: "windows-1252", Format: Table, Dates: Dates{Order: MonthFirst, Zone: time.FixedZone("", 3600)},
	})
	require.NoError(t, err)
	require.Equal(t, "Malmö", all[0].fact.Text)
	require.Equal(t, "2026-01-02T09:30:00+01:00", all[0].fact.At.Format(time.RFC3339))
}

func TestAMem0MemoryLastsThroughItsExpirationDate(t *testing.T) {
	all, err := entries(t, "a.json", `{"memory": "On trial", "expiration_date": "2026-03-01"}`, Options{})
	require.NoError(t, err)
	require.Equal(t, "2026-03-02T00:00:00Z", all[0].expires.Format(time.RFC3339))
}

func TestOneUserCannotTakeTheMemoriesOfTwo(t *testing.T) {
	_, err := entries(t, "mem0.json", fixture(t, "mem0.json"), Options{Caller: schemas.Caller{User: "ana"}})
	require.ErrorContains(t, err, `mem0.json:3: --user would merge the memories of "ana" and "ben"`)
}

// save writes a file below dir, and returns its path.
func save(t testing.TB, dir, name, content string) string {
	path := filepath.Join(dir, name)
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

func TestOneUserCannotTakeTheFilesOfTwo(t *testing.T) {
	dir := t.TempDir()
	paths := []string{save(t, dir, "ana.csv", "text,user\nLikes tea,ana\n"), save(t, dir, "ben.csv", "text,user\nLikes rum,ben\n")}
	_, err := Check(t.Context(), paths, Options{Caller: schemas.Caller{User: "ana"}})
	require.ErrorContains(t, err, `ben.csv:2: --user would merge the memories of "ana" and "ben"`)
}

func TestWhatHasAnOwnerIsNotSharedWithEveryUser(t *testing.T) {
	for content, want := range map[string]string{
		`{"memory": "Tea", "userId": "ana", "createdAt": "2026-01-20"}`: "ana|Tea|2026-01-20T00:00:00Z",
		`{"memory": "Tea", "user_id": "ana", "agent_id": "chef"}`:       "ana|Tea",
		`{"memory": "Tea", "run_id": "7", "agent_id": "chef"}`:          "mem0:agent_id=chef&run_id=7|Tea",
		`{"role": "user", "content": "Tea", "user": "ana"}`:             "ana|user|Tea",
		"text,userId,valid-from\nTea,ana,2026-01-20\n":                  "ana|Tea|2026-01-20T00:00:00Z",
	} {
		require.Equal(t, []string{want}, read(t, "saved", content), content)
	}
}

func TestDates(t *testing.T) {
	for want, spellings := range map[string][]string{
		"2026-03-01T00:00:00Z":      {"2026-03-01", "2026/3/1", "01.03.2026", "1 mar 2026", "March 1, 2026", "20260301", "1772323200", "1772323200000"},
		"2026-03-31T21:30:00Z":      {"31/03/2026 21:30", "3/31/2026 9:30 pm", "2026-03-31 21:30:00 UTC", "Tue, 31 Mar 2026 21:30:00 GMT"},
		"2026-03-01T09:30:00+01:00": {"2026-03-01t09:30:00+01:00", "2026-03-01 09:30:00+0100", "2026-03-01 09:30:00+01"},
	} {
		for _, text := range spellings {
			at, err := Dates{}.parse(text)
			require.NoError(t, err)
			require.Equal(t, want, at.Format(time.RFC3339), text)
		}
	}
	for _, text := range []string{"46082", "1/2/26", "2026-02-30", "soon", "2026", "9999999999", "202603010930", "03.25.2026"} {
		_, err := Dates{}.parse(text)
		require.ErrorContains(t, err, text)
	}
}

func TestLongTextIsCutIntoPassagesAndLosesNothing(t *testing.T) {
	var prose strings.Builder
	for i := range 3000 {
		fmt.Fprintf(&prose, "Clause %d holds.%s", i, []string{" ", " ", "\n", "\n\n"}[i%4])
	}
	for _, content := range []string{prose.String(), strings.Repeat("語", 1<<18)} {
		all, err := entries(t, "terms.txt", content, Options{})
		require.NoError(t, err)
		var kept strings.Builder
		keys := map[string]bool{}
		for _, e := range all {
			require.LessOrEqual(t, len(e.fact.Text), passageBytes)
			kept.WriteString(e.fact.Text)
			keys[e.fact.Attribute] = true
		}
		require.Len(t, keys, len(all))
		require.Equal(t, strings.Join(strings.Fields(content), ""), strings.Join(strings.Fields(kept.String()), ""))
	}
}
