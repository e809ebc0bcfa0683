//go:build amd64 || arm64

package kernel

// constantTable holds the numbers that the assembly reads. Polynomials list their highest power first.
type constantTable struct { //nolint:unused // Only the assembly reads it.
	phi       [8]float32 // Φ(v) ≈ ½ + v·phi(v²), fitted to reach 0 and 1 at the ends of phiRange
	phiRange  [2]float32
	half      float32
	one       float32
	exp2      [5]float32 // 2^v for |v| ≤ ½
	exp2Floor float32    // lower powers are raised to this one, which keeps slow subnormal numbers out
	epsilon   float32
}

var constants = constantTable{ //nolint:unused // Only the assembly reads it.
	phi:       [8]float32{2.2392985e-09, -9.76374473e-08, 1.00094386e-06, 1.91760063e-05, -0.000641074348, 0.00822462005, -0.0637641777, 0.39748657},
	phiRange:  [2]float32{-3.8, 3.8},
	half:      0.5,
	one:       1,
	exp2:      [5]float32{0.00956054917, 0.0559173725, 0.240249833, 0.693121927, 0.999999189},
	exp2Floor: -60,
	epsilon:   epsilon,
}
