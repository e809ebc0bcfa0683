package extract

// unwrap removes what only introduces a statement: "By the way", "Remember that", "Tell her that".
func unwrap(p phrase) phrase {
	for before := -1; before != len(p); {
		before = len(p)
		p = preambles.strip(p.trimmed())
		if n := revisions.prefix(p); n > 0 && len(parse(p[n:]).subject) > 0 && parse(p[n:]).hasVerb() {
			p = p[n:]
		}
	}
	if news := announced(p); len(news) > 0 {
		return news
	}
	if relays.has(p.first()) {
		if i := p.index(word("that")); i > 0 && i <= 5 && len(parse(p[i+1:]).subject) > 0 {
			return p[i+1:]
		}
	}
	return p
}

// announced gives the news in "Draft a notice saying we now open at 8". A message in the singular may be an excuse, and gives none.
func announced(p phrase) phrase {
	news := p.after(announcing)
	if !drafting.begins(p) || !news.first().in("we", "our", "the") || inventions.occurs(p) || fictions.occurs(p) {
		return nil
	}
	if c := parse(news); !changes.occurs(news) && (!c.happened() || !changeVerbs.begins(c.predicate) && !endingVerbs.begins(c.predicate)) {
		return nil
	}
	return news
}
