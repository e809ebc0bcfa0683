package e2e

import (
	"fmt"
	"path/filepath"
	"slices"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

// forgetFactWith forgets the current fact whose text holds a word.
func (c caller) forgetFactWith(word string) {
	facts := c.facts(schemas.Current)
	i := slices.IndexFunc(facts, func(f schemas.Fact) bool { return strings.Contains(f.Text, word) })
	require.NotEqual(c.t, -1, i, word)
	c.command("forget", "facts", facts[i].ID, "--yes")
}

// factFiles writes sentences as each kind of file that holds facts.
var factFiles = map[string]func(sentences ...string) string{
	"facts.csv": func(sentences ...string) string { return "text\n" + strings.Join(sentences, "\n") },
	"mem0.jsonl": func(sentences ...string) string {
		return strings.Join(each(sentences, func(s string) string { return fmt.Sprintf(`{"memory": %q}`, s) }), "\n")
	},
	"notes.md": func(sentences ...string) string {
		return strings.Join(each(sentences, func(s string) string { return "# " + strings.Fields(s)[0] + "\n" + s }), "\n")
	},
}

func TestNoImportRestatesWhatWasForgotten(t *testing.T) {
	const bees, cello, oak = "Ana keeps bees.", "Ben plays the cello.", "Cy planted an oak."
	onEachBackend(t, func(t *testing.T, admin caller) {
		for name, write := range factFiles {
			ana, path := spaceOn(t, admin.lore).of("ana"), filepath.Join(t.TempDir(), name)
			ana.command("import", save(t, path, write(bees, cello)))
			ana.forgetFactWith("bees")
			require.Contains(t, ana.command("import", save(t, path, write(oak, strings.ToUpper(bees), cello))), "forgotten since an earlier import (1)", name)
			ana.command("import", save(t, filepath.Join(t.TempDir(), "next-"+name), write(bees)))
			require.Len(t, ana.currentTexts(), 2, name)

			ana.command("forget", "user", "--yes")
			ana.command("import", path)
			require.Empty(t, ana.currentTexts(), name)
			ana.command("import", path, "--revive")
			require.Contains(t, ana.command("import", path), "; 3 had been stored before", name)
			require.Len(t, ana.currentTexts(), 3, name)
		}
	})
}

func TestWhatOneTeamForgotTellsAnotherNothing(t *testing.T) {
	admin, path := newSpace(t), save(t, filepath.Join(t.TempDir(), "facts.csv"), "text\nAna keeps bees.\n")
	red, blue := admin.agent("red", schemas.Writer, "red"), admin.agent("blue", schemas.Writer, "blue")
	red.command("import", path)
	red.forgetFactWith("bees")
	require.Equal(t, "Imported 1 fact from 1 file.\n", blue.command("import", path))
	red.command("import", path)
	red.command("import", path, "--name", "copy.csv")
	require.Empty(t, red.currentTexts())
}

func TestAForgottenUserTellsOutsidersNothing(t *testing.T) {
	onEachBackend(t, func(t *testing.T, admin caller) {
		path := save(t, filepath.Join(t.TempDir(), "facts.csv"), "text\nAna keeps bees.\n")
		red, blue := admin.agent("red", schemas.Writer, "red"), admin.agent("blue", schemas.Writer, "blue")
		red.of("ana").command("import", path)
		red.of("ben").command("import", path, "--audience", "space")
		for _, user := range []string{"ana", "ben"} {
			admin.of(user).command("forget", "user", "--yes")
			red.of(user).command("import", path, "--name", "copy.csv")
			admin.of(user).command("import", path)
			require.Empty(t, admin.of(user).currentTexts())
		}
		require.NotContains(t, blue.of("ana").command("import", path, "--audience", "team:red"), "forgotten")
		require.Contains(t, blue.of("ben").command("import", path), "forgotten")
	})
}

func TestANewTitleBringsNoPassageBack(t *testing.T) {
	const sections = "## Pay\nAna earns 9,000 euros.\n## Gifts\nWrapped.\n"
	space, path := newSpace(t), filepath.Join(t.TempDir(), "handbook.md")
	space.command("import", save(t, path, "# Handbook 2026\n"+sections))
	space.forgetFactWith("earns")
	space.command("import", save(t, path, "# Handbook 2027\n"+sections))
	require.Equal(t, []string{"Handbook 2027 > Gifts\n\nWrapped."}, space.currentTexts())
}

func TestAFileThatIsEditedBackHoldsAgain(t *testing.T) {
	for name, format := range map[string]string{
		"keyed.csv":  "subject,attribute,value\nAna,city,%s\n",
		"dated.csv":  "subject,attribute,value,at\nAna,city,%s,2026-01-20\n",
		"plain.csv":  "text,at\nAna lives in %s.,2026-01-20\n",
		"mem0.json":  `[{"memory": "Ana lives in %s.", "created_at": "2026-01-20"}]`,
		"address.md": "# Ana\nShe is in %s.\n",
	} {
		for _, flags := range [][]string{nil, {"--at", "2026-02-01"}} {
			space, path := newSpace(t), filepath.Join(t.TempDir(), name)
			for _, city := range []string{"Lund", "Ystad", "Lund", "Lund"} {
				space.command(append([]string{"import", save(t, path, fmt.Sprintf(format, city))}, flags...)...)
				require.Regexp(t, "^[^|]*"+city+"[^|]*$", strings.Join(space.currentTexts(), "|"), name)
			}
		}
	}
}

func TestAnUnchangedRowOverrulesNothing(t *testing.T) {
	space, path := newSpace(t), filepath.Join(t.TempDir(), "staff.csv")
	const table = "subject,attribute,value\nAna,city,Lund\nAna,city,Ystad\nAna,city,Lund\n"
	space.command("import", save(t, path, table))
	require.Equal(t, []string{"Lund"}, space.values(), "the last row wins")

	space.set("Ana", "city", "Visby", "")
	require.Contains(t, space.command("import", save(t, path, table+"Ben,city,Oslo\n")), "; 3 had been stored before")
	require.Equal(t, []string{"Visby", "Oslo"}, space.values())
}

func TestADocumentFollowsItsOwnFileAlone(t *testing.T) {
	const refunds, gifts = "# Refunds\nSince March 2019 the fee is 5 euros.\n", "# Gifts\nWrapped.\n"
	for _, kind := range []string{"fact", "rule"} {
		space, dir := newSpace(t), t.TempDir()
		load := func(region, content string, flags ...string) string {
			return space.command(append(flags, "import", "--kind", kind, save(t, filepath.Join(dir, region, "docs", "policy.md"), content))...)
		}
		load("eu", refunds+gifts)
		load("us", "# Refunds\nSince March 2020 the fee is 9 euros.\n")
		require.Len(t, space.currentTexts(), 3)

		require.Contains(t, load("eu", "# Refunds\nSince March 2018 the fee is 6 euros.\n"), "no longer has (1)")
		want := []string{"Refunds\n\nSince March 2020 the fee is 9 euros.", "Refunds\n\nSince March 2018 the fee is 6 euros."}
		require.Equal(t, want, space.currentTexts())

		load("eu", "# Shipping\nFree.\n", "--at=2017-01-01")
		require.Subset(t, space.currentTexts(), want, "an older version ends nothing of a newer")
		load("eu", gifts)
		require.Equal(t, []string{want[0], "Gifts\n\nWrapped."}, space.currentTexts())
	}
}

func TestOnlyWhatADocumentHasLostIsRetired(t *testing.T) {
	onEachBackend(t, func(t *testing.T, space caller) {
		path := filepath.Join(t.TempDir(), "guide.md")
		space.command("import", "--audience", "team:red", save(t, path, "# Hats\nRed.\n"))
		space.command("import", save(t, path, "# Basics\nSmile.\n# The basics\nWave.\n# Shoes\nBlack.\n"))
		require.Len(t, space.currentTexts(), 4)
		require.Contains(t, space.command("import", save(t, path, "# BASICS\nSmile.\n# The\u00a0basics\nWave.\n")), "no longer has (1)")
		require.Len(t, space.currentTexts(), 3)
	})
}

const hats, shoes = "# Hats\nRed.\n", "# Shoes\nBlack.\n"

func TestALostPassageEndsForItsOwnAudience(t *testing.T) {
	admin, path := newSpace(t), filepath.Join(t.TempDir(), "guide.md")
	red, blue := admin.agent("red", schemas.Writer, "red"), admin.agent("blue", schemas.Writer, "blue")
	admin.command("import", save(t, path, hats+shoes))
	blue.command("import", path)
	blue.command("import", save(t, path, hats))
	require.Len(t, red.currentTexts(), 2, "an equal passage of another import stays")

	load := func(team, content string) {
		admin.command("import", "--name", "dress.md", "--audience", team, save(t, path, content))
	}
	load("team:red", hats+"# Ties\nGreen.\n")
	load("team:blue", hats+"# Ties\nPink.\n")
	load("team:red", hats)
	require.NotContains(t, red.currentTexts(), "Ties\n\nGreen.", "what another audience got in its place does not keep it")
	require.Contains(t, blue.currentTexts(), "Ties\n\nPink.")
}

func TestAnImportUndoesNoRuling(t *testing.T) {
	space, path := newSpace(t), filepath.Join(t.TempDir(), "guide.md")
	space.command("import", "--kind", "rule", save(t, path, hats+shoes))
	space.command("import", "--kind", "rule", save(t, path, hats))
	space.command("facts", "accept", space.facts(schemas.Replaced)[0].ID)
	space.command("import", "--kind", "rule", path)
	rules := []string{"Hats\n\nRed.", "Shoes\n\nBlack."}
	require.Equal(t, rules, space.currentTexts())

	space.command("import", save(t, path, "# Hats\nBlue.\n"))
	require.Equal(t, rules, space.currentTexts(), "an edit that is no rule only disputes one")
}

func TestAnOvertakenImportRetiresNothing(t *testing.T) {
	space := newSpace(t)
	send := func(request schemas.ImportFactsRequest, texts ...string) {
		request.Source = "guide"
		request.Facts = each(texts, func(text string) schemas.ImportedFact {
			return schemas.ImportedFact{ID: text, NewFact: schemas.NewFact{Text: text}}
		})
		must[schemas.ImportReply](space, "POST /v1/import/facts", request)
	}
	first := schemas.ImportFactsRequest{Caller: schemas.Caller{RequestID: "first"}, Version: "1", Prune: true}
	send(first, "Hats are red.", "Shoes are black.")
	send(schemas.ImportFactsRequest{Version: "2"}, "Hats are red.")
	send(first, "Hats are red.", "Shoes are black.") // A late retry.
	send(schemas.ImportFactsRequest{Version: "2", Prune: true}, "Shoes are black.")
	require.Len(t, space.currentTexts(), 2)
}
