package terms

import (
	"testing"

	"github.com/stretchr/testify/assert"
)

func TestFold(t *testing.T) {
	for text, want := range map[string]string{
		"Köln": "koln", "ＫＯＬＮ": "koln", "Straße": "strasse", "Łódź": "lodz", "İzmir": "izmir", "ΟΔΌΣ": "οδοσ",
		"ｶﾞｽ": "ガス", "한국": "한국", "हिंदी": "हिंदी", "Ana’s": "ana's",
	} {
		assert.Equal(t, want, Fold(text))
		assert.Equal(t, want, Fold(want))
	}
}

func TestWords(t *testing.T) {
	for text, want := range map[string][]string{
		"The café isn't on Pier-41!": {"cafe", "pier", "41"},
		"用Go写代码":                     {"用", "go", "写", "写代", "代", "代码", "码"},
		"タワー":                        {"タワ", "ワー"},
		"개발에":                        {"개", "개발", "발", "발에", "에"},
		"नमस्ते दुनिया":              {"नमस्ते", "दुनिया"},
		"\xff ?":                     nil,
	} {
		assert.Equal(t, want, Words(text))
	}
}

func TestSplitGivesOffsets(t *testing.T) {
	const text = "Zoë's 猫咪 x2"
	var words []string
	for at, word := range Split(text) {
		words = append(words, text[at:at+len(word)])
	}
	assert.Equal(t, []string{"Zoë", "s", "猫", "猫咪", "咪", "x2"}, words)
}

func TestStem(t *testing.T) {
	for _, pair := range [][2]string{{"hiking", "hikes"}, {"bought", "buying"}, {"children", "child"}} {
		assert.Equal(t, Stem(pair[0]), Stem(pair[1]))
	}
	assert.Equal(t, "k8s", Stem("k8s"))
}
