package digest

import (
	"strings"
)

// maxDepth bounds recursion. Data nested deeper is read as prose.
const maxDepth = 24

// parser splits one passage into sentences and the data between them.
type parser struct {
	line *node
	said map[string]*node
}

func parse(passage Passage) *node {
	p := parser{line: &node{shape: line, key: passage.Speaker}, said: map[string]*node{}}
	text, proseStart := passage.Text, 0
	for at := 0; at < len(text); {
		offset := strings.IndexAny(text[at:], "{[")
		if offset < 0 {
			break
		}
		at += offset
		data, length := parseJSON(text[at:])
		if data == nil {
			var tried int
			data, tried = parseCompact(text[at:])
			if data != nil || tried > length {
				length = tried
			}
		}
		// What failed to parse is not tried again from inside, which keeps the time linear.
		end := at + max(length, 1)
		if data != nil {
			before := text[proseStart:at]
			if call, ok := strings.CutSuffix(before, "("); ok && strings.HasPrefix(text[end:], ")") {
				before, end = call, end+1
			}
			prose := strings.TrimRightFunc(before, inKey)
			data.key = before[len(prose):]
			for leaf := range data.leaves() {
				leaf.span = leaf.span.from(at)
			}
			p.addProse(prose, proseStart)
			p.line.add(data)
			proseStart = end
		}
		at = end
	}
	p.addProse(text[proseStart:], proseStart)
	return p.line
}

var emphasis = strings.NewReplacer("**", "")

func (p *parser) addProse(text string, offset int) {
	for span := range Sentences(text) {
		plain := strings.Join(strings.Fields(emphasis.Replace(text[span.Start:span.End])), " ")
		for _, bullet := range []string{"- ", "* ", "### ", "## "} {
			plain = strings.TrimPrefix(plain, bullet)
		}
		if first, repeated := p.said[plain]; repeated {
			first.repeats++
		} else if strings.Trim(plain, ".,;:") != "" {
			p.said[plain] = &node{shape: sentence, text: plain, span: span.from(offset)}
			p.line.add(p.said[plain])
		}
	}
}
