// Package wordpiece splits text into the word pieces of an uncased BERT vocabulary.
package wordpiece

import (
	"errors"
	"strings"
	"unicode"
	"unicode/utf8"

	"golang.org/x/text/unicode/norm"
)

const (
	// maxWord is the most characters that a word may have; a longer one is unknown.
	maxWord = 100
	// continuation marks the pieces that do not start a word.
	continuation = "##"
)

// ideographs are the characters that BERT treats as a word each.
var ideographs = &unicode.RangeTable{
	R16: []unicode.Range16{{Lo: 0x3400, Hi: 0x4dbf, Stride: 1}, {Lo: 0x4e00, Hi: 0x9fff, Stride: 1}, {Lo: 0xf900, Hi: 0xfaff, Stride: 1}},
	R32: []unicode.Range32{{Lo: 0x20000, Hi: 0x2a6df, Stride: 1}, {Lo: 0x2a700, Hi: 0x2ceaf, Stride: 1}, {Lo: 0x2f800, Hi: 0x2fa1f, Stride: 1}},
}

// Vocabulary maps word pieces to their ids. It is safe for concurrent use.
type Vocabulary struct {
	// Start, End and Unknown are the ids of [CLS], [SEP] and [UNK]. Text that spells them is plain text.
	Start, End, Unknown int32

	first, later map[string]int32
	longest      int
}

// Parse reads a vocabulary of one piece a line, whose id is its line number from 0.
func Parse(lines string) (*Vocabulary, error) {
	v := &Vocabulary{first: make(map[string]int32, strings.Count(lines, "\n")), later: map[string]int32{}}
	var id int32
	for line := range strings.Lines(lines) {
		piece, continues := strings.CutPrefix(strings.TrimSuffix(line, "\n"), continuation)
		if continues {
			v.later[piece] = id
		} else {
			v.first[piece] = id
		}
		v.longest = max(v.longest, len(piece))
		id++
	}
	for name, id := range map[string]*int32{"[CLS]": &v.Start, "[SEP]": &v.End, "[UNK]": &v.Unknown} {
		var ok bool
		if *id, ok = v.first[name]; !ok {
			return nil, errors.New("the vocabulary lacks " + name)
		}
	}
	return v, nil
}

// Append appends the ids of text's first pieces, at most limit of them, and reads no further than the
// word that holds the last. It folds case and accents, and drops control characters and invalid UTF-8.
func (v *Vocabulary) Append(ids []int32, text string, limit int) []int32 {
	end := len(ids) + limit
	var w word
	for i := 0; i < len(text) && len(ids) < end; {
		r, size := utf8.DecodeRuneInString(text[i:])
		if r < utf8.RuneSelf || !decomposes(r, text[i:]) {
			ids = v.take(ids, &w, r)
		} else {
			for _, part := range norm.NFD.String(text[i : i+size]) {
				ids = v.take(ids, &w, part)
			}
		}
		i += size
	}
	ids = v.finish(ids, &w)
	return ids[:min(len(ids), end)]
}

// decomposes reports whether r, which starts text, may have a canonical decomposition.
func decomposes(r rune, text string) bool {
	return norm.NFD.PropertiesString(text).Decomposition() != nil || unicode.Is(unicode.Hangul, r)
}

// word collects the folded characters of one word.
type word struct {
	bytes            [maxWord * utf8.UTFMax]byte
	size, characters int
}

func (w *word) add(r rune) {
	if w.characters++; w.characters <= maxWord {
		w.size += utf8.EncodeRune(w.bytes[w.size:], r)
	}
}

// take adds one character, and appends the pieces of any word that it completes.
func (v *Vocabulary) take(ids []int32, w *word, r rune) []int32 {
	switch {
	case 'a' <= r && r <= 'z' || '0' <= r && r <= '9':
		w.add(r)
	case 'A' <= r && r <= 'Z':
		w.add(r - 'A' + 'a')
	case r == ' ' || r == '\t' || r == '\n' || r == '\r' || unicode.Is(unicode.Z, r):
		return v.finish(ids, w)
	case r == utf8.RuneError || unicode.In(r, unicode.Cc, unicode.Cf, unicode.Co, unicode.Mn):
	case unicode.IsPunct(r) || r < utf8.RuneSelf && unicode.IsSymbol(r) || unicode.Is(ideographs, r):
		ids = v.finish(ids, w)
		w.add(r)
		return v.finish(ids, w)
	default:
		w.add(unicode.ToLower(r))
	}
	return ids
}

// finish empties w and appends its pieces, longest first, or Unknown if some part of it is no piece.
func (v *Vocabulary) finish(ids []int32, w *word) []int32 {
	rest, characters, before := w.bytes[:w.size], w.characters, len(ids)
	w.size, w.characters = 0, 0
	if characters > maxWord {
		return append(ids, v.Unknown)
	}
	for pieces := v.first; len(rest) > 0; pieces = v.later {
		n := min(len(rest), v.longest)
		for ; n > 0; n-- {
			if id, ok := pieces[string(rest[:n])]; ok {
				ids = append(ids, id)
				break
			}
		}
		if n == 0 {
			return append(ids[:before], v.Unknown)
		}
		rest = rest[n:]
	}
	return ids
}
