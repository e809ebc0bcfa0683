package extract

import "strings"

// A sentence lacks its closing punctuation.
type sentence struct {
	words    phrase
	question bool
}

// sentences splits a line. Text in square brackets is a stage direction or a marker, and stays only inside a sentence.
func sentences(p phrase) []sentence {
	var found []sentence
	for start := 0; start < len(p); {
		end := start
		for end < len(p) && !endsSentence(p, end) {
			end++
		}
		s := sentence{words: p[start:end]}
		for ; end < len(p) && endsSentence(p, end); end++ {
			s.question = s.question || p[end].in("?", "？")
		}
		if s.words.first().word == "[" {
			s.words = s.words.from(len(s.words.until(word("]"))))
		}
		if s.words = s.words.trimmed(); len(s.words) > 0 {
			found = append(found, s)
		}
		start = end
	}
	return found
}

func endsSentence(p phrase, i int) bool {
	switch p[i].word {
	case ".":
		before := p.at(i - 1)
		initial := len(before.text) == 1 && before.is(name) && p.at(i-2).is(name) && p.at(i+1).is(name)
		return !abbreviations.has(before) && !initial && !p.at(i+1).in(",")
	case "!", "?", "…", "。", "！", "？", "।":
		return true
	}
	return p[i].is(speech) && hasSuffix(strings.TrimRight(p[i].text, `"”'’`), ".", "!", "?") && p.at(i+1).text != p.at(i+1).word
}
