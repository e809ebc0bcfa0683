package team

// A memory's weight is in points. Outcomes move it, between the lowest and the highest.
const (
	NeutralWeight = 50
	LowestWeight  = 5
	HighestWeight = 100

	gain, loss = 10, -15
)

// Nudge is how many points an outcome adds to each memory that was shown for it. Failure counts for more.
func Nudge(success bool) int {
	if success {
		return gain
	}
	return loss
}

// Weigh scales a score by 0.82 to 1.2: enough to order memories that answer alike, and too little to bury an answer.
func Weigh(score float64, points int) float64 {
	const perPoint = 0.004
	return min(1, score*(1+perPoint*float64(points-NeutralWeight)))
}
