//go:build linux

package soak

import (
	"encoding/json"
	"hash/crc32"
	"math/rand/v2"
	"net/http"
	"net/http/httptest"
	"regexp"
	"strings"
	"sync/atomic"
	"testing"
	"time"
)

// breakage is a way in which the model endpoint fails.
type breakage string

const (
	sound      breakage = ""
	throttling breakage = "429"
	failing    breakage = "500"
	hanging    breakage = "hang"
	truncating breakage = "truncated JSON"
)

var breakages = []breakage{throttling, failing, hanging, truncating}

// models is an OpenAI-compatible endpoint that understands the soak's sentences, and can be broken.
type models struct {
	url    string
	broken atomic.Value
	// spoiled counts the calls that met a breakage.
	spoiled atomic.Int64
}

func newModels(t *testing.T) *models {
	m := &models{}
	m.broken.Store(sound)
	endpoint := httptest.NewServer(m)
	t.Cleanup(func() {
		m.broken.Store(sound)
		endpoint.Close()
	})
	m.url = endpoint.URL
	return m
}

func (m *models) llmFlags() []string { return []string{"--llm-url", m.url, "--llm-model", "mock"} }

// breakEveryWay calls meanwhile under each breakage, and keeps that up until it has spoiled a call.
func (m *models) breakEveryWay(t *testing.T, random *rand.Rand, meanwhile func()) {
	for _, i := range random.Perm(len(breakages)) {
		m.broken.Store(breakages[i])
		before := m.spoiled.Load()
		meanwhile()
		waitFor(t, "a model call to meet "+string(breakages[i]), func() bool { return m.spoiled.Load() > before })
	}
	m.broken.Store(sound)
}

type object = map[string]any

func (m *models) ServeHTTP(w http.ResponseWriter, r *http.Request) {
	var call struct {
		Input    []string
		Messages []struct{ Content string }
		Format   struct {
			Schema struct{ Name string } `json:"json_schema"`
		} `json:"response_format"`
	}
	if json.NewDecoder(r.Body).Decode(&call) != nil {
		return // The caller was killed.
	}
	reply := embeddings(call.Input)
	if len(call.Messages) > 0 {
		content, _ := json.Marshal(answer(call.Format.Schema.Name, call.Messages[len(call.Messages)-1].Content))
		reply = object{"choices": []object{{"finish_reason": "stop", "message": object{"content": string(content)}}}}
	}
	body, _ := json.Marshal(reply)
	w.Header().Set("Content-Type", "application/json")
	broken := m.broken.Load()
	if broken != sound {
		m.spoiled.Add(1)
	}
	switch broken {
	case throttling:
		w.Header().Set("Retry-After", "1")
		w.WriteHeader(http.StatusTooManyRequests)
	case failing:
		w.WriteHeader(http.StatusInternalServerError)
	case hanging:
		for m.broken.Load() == hanging {
			time.Sleep(20 * time.Millisecond)
		}
		panic(http.ErrAbortHandler)
	case truncating:
		_, _ = w.Write(body[:len(body)/2])
	default:
		_, _ = w.Write(body)
	}
}

func embeddings(texts []string) object {
	var data []object
	for i, text := range texts {
		vector := make([]float64, 64)
		for word := range strings.FieldsSeq(text) {
			vector[crc32.ChecksumIEEE([]byte(word))%64]++
		}
		data = append(data, object{"index": i, "embedding": vector})
	}
	return object{"data": data}
}

var sentence = regexp.MustCompile(`(\w+) lives in (\w+)`)

// answer replies to one of lore's questions, by its name.
func answer(question, input string) object {
	switch question {
	case "facts":
		var shown struct {
			Turns []struct {
				Turn int
				Text string
			}
		}
		_ = json.Unmarshal([]byte(input), &shown) // If it cannot be read, the audit misses the facts.
		facts := []object{}
		for _, turn := range shown.Turns {
			for _, said := range sentence.FindAllStringSubmatch(turn.Text, -1) {
				facts = append(facts, object{
					"turn": turn.Turn, "quotation": said[0], "text": said[0] + ".", "subject": said[1], "attribute": "home", "value": said[2],
					"single": true, "when": "", "entities": []object{{"name": said[1], "kind": "person"}, {"name": said[2], "kind": "place"}},
				})
			}
		}
		return object{"facts": facts}
	case "notes":
		return object{"notes": []object{{"date": "", "priority": "noted", "text": sentence.FindString(input)}}}
	case "verdicts":
		return object{"related": []object{}}
	}
	return object{question: []object{}}
}
