package extract

import (
	"math"
	"slices"
	"strconv"
	"strings"
)

// valuesAgree reports whether two values may be one, written more or less fully: "$50" and "50", "Vera" and "Vera Lind".
func valuesAgree(a, b phrase) bool {
	if len(a) == 1 && months.has(a[0]) && b.any(word(a[0].word)) || sameQuantity(a, b) { // "June" adds nothing to "14 June".
		return true
	}
	if a.first().is(number) || months.occurs(a) || !a.hasContent() {
		x, y := Sense(a.String()), Sense(b.String())
		return x == y || withoutMarks.Replace(x) == y || x == withoutMarks.Replace(y)
	}
	x, y := topicOf(a), topicOf(b)
	if slices.Concat(a, b).any(token.isNumber) {
		return x.equals(y)
	}
	return x.nests(y) && a.bare().first().in("new") == b.bare().first().in("new") // York is not New York.
}

var withoutMarks = strings.NewReplacer("$", "", "€", "", "£", "", "euro", "", "dollar", "", "am", "", "pm", "")

// sameQuantity reports whether two weights or lengths in different units are one, but for rounding.
func sameQuantity(a, b phrase) bool {
	const rounding = 0.015
	if len(a) != 2 || len(b) != 2 || metric[a[1].lemma] == metric[b[1].lemma] || units[a[1].lemma] != units[b[1].lemma] {
		return false
	}
	inMetric := func(p phrase) float64 {
		n, _ := strconv.ParseFloat(p[0].lemma, 64) // What is no number counts as 0, and agrees with nothing.
		return n * metric[p[1].lemma]
	}
	return math.Abs(inMetric(a)-inMetric(b)) < rounding*inMetric(a)
}

// metric gives a unit in kilograms or metres.
var metric = map[string]float64{
	"kg": 1, "kilo": 1, "g": 0.001, "lb": 0.4536, "pound": 0.4536, "stone": 6.35,
	"m": 1, "metre": 1, "meter": 1, "cm": 0.01, "mm": 0.001, "km": 1000, "mile": 1609, "foot": 0.3048, "ft": 0.3048, "inch": 0.0254,
}
