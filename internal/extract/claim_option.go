package extract

func isOption(t token) bool { return optionOf(t) != "" }

// optionOf gives the option that a word stands for, or "".
func optionOf(t token) string {
	if option := optionWords[t.word]; option != "" {
		return option
	}
	if alternatives[t.lemma] != "" {
		return t.lemma
	}
	return ""
}

func excludeEachOther(a, b token) bool {
	x, y := optionOf(a), optionOf(b)
	return x != "" && x != y && alternatives[x] == alternatives[y]
}
