package e2e

import (
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"

	"github.com/stretchr/testify/require"

	"github.com/lore/lore/schemas"
)

func save(t *testing.T, path, content string) string {
	require.NoError(t, os.MkdirAll(filepath.Dir(path), 0o700))
	require.NoError(t, os.WriteFile(path, []byte(content), 0o600))
	return path
}

// chatLines is JSON Lines in which a user and an assistant take turns.
func chatLines(texts ...string) string {
	var lines strings.Builder
	for i, text := range texts {
		fmt.Fprintf(&lines, `{"role": %q, "content": %q}`+"\n", []string{"user", "assistant"}[i%2], text)
	}
	return lines.String()
}

// transcripts returns the texts of each session.
func (c caller) transcripts() map[string][]string {
	texts := map[string][]string{}
	for _, turn := range must[schemas.TurnsReply](c, "GET /v1/turns", schemas.SessionPageRequest{PageRequest: wholePage}).Turns {
		texts[turn.Session] = append(texts[turn.Session], turn.Text)
	}
	return texts
}

func TestImportingAConversationAgain(t *testing.T) {
	ana, path := newSpace(t).of("ana"), filepath.Join(t.TempDir(), "chat.jsonl")
	texts := []string{"I live in Lund.", "Sure?", "Yes", "Sure?"}
	require.Equal(t, "Imported 4 turns from 1 file.\n", ana.command("import", save(t, path, chatLines(texts...))))
	require.Len(t, ana.facts(schemas.Current), 1)
	require.Contains(t, ana.command("import", path), "; 4 had been stored before")

	texts = append(texts, "Yes")
	ana.command("import", save(t, path, chatLines(texts...)))
	require.Equal(t, map[string][]string{"chat.jsonl": texts}, ana.transcripts(), "it grew")

	ana.command("import", save(t, path, chatLines("I live in Ystad.", "Sure?", "Yes", "Sure?", "Yes")))
	texts = append(texts, "I live in Ystad.")
	require.Equal(t, map[string][]string{"chat.jsonl": texts}, ana.transcripts(), "its first message was edited")

	namesake := save(t, filepath.Join(t.TempDir(), "chat.jsonl"), chatLines("Do you sell tea?", "Green?", "Yes"))
	ana.command("import", namesake)
	require.Contains(t, ana.command("import", namesake, path), "; 8 had been stored before")
	sessions := ana.transcripts()
	require.Len(t, sessions, 2)
	require.Equal(t, texts, sessions["chat.jsonl"])
}

func TestALongImportKeepsItsOrderAcrossBatches(t *testing.T) {
	space := newSpace(t)
	var texts []string
	for i := range 450 {
		texts = append(texts, fmt.Sprint(i%7))
	}
	require.Zero(t, space.pipe(chatLines(texts...), "import", "--name", "long").status)
	require.Equal(t, map[string][]string{"long": texts}, space.transcripts())
}

func TestALongTranscriptCanBeSentWhole(t *testing.T) {
	space, request := newSpace(t), schemas.RememberRequest{Session: "s", Transcript: true}
	for i := range schemas.MaxTurns + 2 {
		request.Turns = append(request.Turns, schemas.NewTurn{Role: schemas.SystemRole, Text: fmt.Sprint(i % 7)})
	}
	whole := request
	request.Turns = request.Turns[:schemas.MaxTurns+1]
	require.Equal(t, schemas.MaxTurns+1, space.remember(request).Stored)
	require.Equal(t, 1, space.remember(whole).Stored)
}

func TestOneBadFileStopsTheWholeImport(t *testing.T) {
	space, dir := newSpace(t), t.TempDir()
	good := save(t, filepath.Join(dir, "good.jsonl"), chatLines("Hello"))
	result := space.pipe("", "import", good, save(t, filepath.Join(dir, "bad.jsonl"), chatLines("Hello", "Hi")+"{"))
	require.Equal(t, 1, result.status)
	require.Contains(t, result.err, "bad.jsonl:3: ")
	require.Equal(t, "Would import 1 turn from 1 file.\n", space.command("import", good, "--dry-run"))
	require.Empty(t, space.transcripts())
}

func TestMem0MemoriesGoToTheirUsers(t *testing.T) {
	space := newSpace(t)
	memories := `[{"memory": "Likes tea", "user_id": "ana"}, {"memory": "Likes rum", "user_id": "ben"}]`
	require.Zero(t, space.pipe(memories, "import", "-", "--audience", "team:bar").status)
	require.Empty(t, space.facts(schemas.Current))
	facts := space.of("ben").facts(schemas.Current)
	require.Len(t, facts, 1)
	require.Equal(t, "Likes rum", facts[0].Text)
	require.Equal(t, []string{"team:bar"}, facts[0].Scope.Audience)
}

func TestTheExportCommandFeedsTheImportCommand(t *testing.T) {
	from, to, path := newSpace(t), newSpace(t), filepath.Join(t.TempDir(), "all.jsonl")
	from.of("ana").say("I work at Brightmill.", "2026-01-10")
	from.of("ana").say("I now work at Corvane.", "2026-06-10")
	from.command("export", "--output", path)
	whole, err := os.ReadFile(path)
	require.NoError(t, err)

	cut := string(whole[:strings.LastIndex(string(whole), `{"end"`)])
	require.Contains(t, to.pipe(cut, "import").err, "cut short")
	require.Contains(t, to.pipe("", "import", path, "--priority", "9").err, "keeps its own scopes")
	require.Empty(t, to.of("ana").transcripts())

	to.command("import", path)
	require.Contains(t, to.command("import", path), "; 4 had been stored before")
	require.Equal(t, from.of("ana").facts(schemas.AnyStatus), to.of("ana").facts(schemas.AnyStatus))

	require.Equal(t, 1, from.agent("w", schemas.Writer).pipe("", "export", "--output", path).status)
	kept, err := os.ReadFile(path)
	require.NoError(t, err)
	require.Equal(t, whole, kept, "a failed export leaves the last one alone")
}
