// The floating-point kernels for NEON. portable.go says what each computes.

#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

#define CONSTANTS(field) MOVD $·constants+field(SB), R15
#define NEXT_CONSTANT(v) VLD1R.P 4(R15), [v.S4]

// HORNER sets d to n·x + term.
#define HORNER(d, n, x, term) COPY(d, term); FMLA(d, n, x)

// SUM_LANES leaves the sum of v's lanes in all of them.
#define SUM_LANES(v) FADDP(v, v, v); FADDP(v, v, v)

TEXT ·extentNEON(SB), NOSPLIT, $0-32
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	VLD1 (R0), [V0.S4]
	COPY(1, 0)
step:
	VLD1.P 32(R0), [V2.S4, V3.S4]
	FMIN(4, 2, 3); FMIN(0, 0, 4)
	FMAX(4, 2, 3); FMAX(1, 1, 4)
	SUBS $8, R1; BNE step
	FMINV(0, 0); FMAXV(1, 1)
	FMOVS F0, lo+24(FP)
	FMOVS F1, hi+28(FP)
	RET

TEXT ·roundNEON(SB), NOSPLIT, $0-56
	MOVD levels_base+0(FP), R0
	MOVD x_base+24(FP), R1
	MOVD x_len+32(FP), R2
	FMOVS scale+48(FP), F4
	FMOVS shift+52(FP), F5
	DUP(4, 4, 0); DUP(5, 5, 0)
step:
	VLD1.P 32(R1), [V0.S4, V1.S4]
	HORNER(2, 0, 4, 5); FCVTNS(2, 2)
	HORNER(3, 1, 4, 5); FCVTNS(3, 3)
	SQXTN_4H(2, 2); SQXTN2_8H(2, 3); SQXTN_8B(2, 2)
	VST1.P [V2.B8], 8(R0)
	SUBS $8, R2; BNE step
	RET

#define MULTIPLY_ROW(from, first) \
	VLD1R.P (from)(R5), [V4.S4]; FMLA(first, 0, 4); FMLA(first+1, 1, 4); FMLA(first+2, 2, 4); FMLA(first+3, 3, 4)

TEXT ·matMulNEON(SB), NOSPLIT, $0-120
	MOVD c_base+0(FP), R0
	MOVD b_base+48(FP), R2
	MOVD cRow+72(FP), R3
	MOVD aRow+80(FP), R4
	MOVD aColumn+88(FP), R5
	MOVD bRow+96(FP), R6
	MOVD columns+112(FP), R7
	LSL $2, R3; LSL $2, R4; LSL $2, R5; LSL $2, R6
tile:
	MOVD a_base+24(FP), R8
	MOVD depth+104(FP), R1
	ADD R4, R8, R9; ADD R4, R9, R10; ADD R4, R10, R11
	MOVD R2, R12
	ZERO_TILE
step:
	VLD1.P (R12)(R6), [V0.S4, V1.S4, V2.S4, V3.S4]
	MULTIPLY_ROW(R8, 16); MULTIPLY_ROW(R9, 20); MULTIPLY_ROW(R10, 24); MULTIPLY_ROW(R11, 28)
	SUBS $1, R1; BNE step
	MOVD R0, R12
	STORE_TILE(R12, R3)
	ADD $64, R0; ADD $64, R2
	SUBS $16, R7; BNE tile
	RET

#define FIRST_ROW MOVD R0, R4; MOVD R2, R5
#define NEXT_ROW(label) ADD R1, R4; SUBS $1, R5; BNE label

TEXT ·softmaxNEON(SB), NOSPLIT, $0-40
	MOVD x_base+0(FP), R0
	MOVD stride+24(FP), R1
	MOVD rows+32(FP), R2
	LSL $2, R1
	MOVD $const_Lanes, R3
	CONSTANTS(constantTable_exp2)
	NEXT_CONSTANT(V16); NEXT_CONSTANT(V17); NEXT_CONSTANT(V18); NEXT_CONSTANT(V19); NEXT_CONSTANT(V20)
	CONSTANTS(constantTable_exp2Floor); NEXT_CONSTANT(V21)
	CONSTANTS(constantTable_one); NEXT_CONSTANT(V22)
columns:
	FIRST_ROW
	VLD1 (R4), [V0.S4]
top:
	VLD1 (R4), [V2.S4]
	FMAX(0, 0, 2)
	NEXT_ROW(top)
	FIRST_ROW
	ZERO(1)
power:
	VLD1 (R4), [V2.S4]
	FSUB(2, 2, 0); FMAX(2, 2, 21)
	FCVTNS(3, 2) // the whole part goes straight into the exponent
	SCVTF(4, 3); FSUB(2, 2, 4)
	HORNER(4, 16, 2, 17); HORNER(5, 4, 2, 18); HORNER(4, 5, 2, 19); HORNER(5, 4, 2, 20)
	VSHL $23, V3.S4, V3.S4
	VADD V3.S4, V5.S4, V5.S4
	VST1 [V5.S4], (R4)
	FADD(1, 1, 5)
	NEXT_ROW(power)
	FDIV(1, 22, 1)
	FIRST_ROW
scale:
	VLD1 (R4), [V2.S4]
	FMUL(2, 2, 1)
	VST1 [V2.S4], (R4)
	NEXT_ROW(scale)
	ADD $16, R0
	SUBS $4, R3; BNE columns
	RET

TEXT ·geluNEON(SB), NOSPLIT, $0-24
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	CONSTANTS(constantTable_phi)
	NEXT_CONSTANT(V16); NEXT_CONSTANT(V17); NEXT_CONSTANT(V18); NEXT_CONSTANT(V19)
	NEXT_CONSTANT(V20); NEXT_CONSTANT(V21); NEXT_CONSTANT(V22); NEXT_CONSTANT(V23)
	CONSTANTS(constantTable_half); NEXT_CONSTANT(V24)
	CONSTANTS(constantTable_phiRange); NEXT_CONSTANT(V25); NEXT_CONSTANT(V26)
step:
	VLD1 (R0), [V0.S4]
	FMAX(0, 0, 25); FMIN(1, 0, 26); FMUL(2, 1, 1)
	HORNER(3, 16, 2, 17); HORNER(4, 3, 2, 18); HORNER(3, 4, 2, 19); HORNER(4, 3, 2, 20)
	HORNER(3, 4, 2, 21); HORNER(4, 3, 2, 22); HORNER(3, 4, 2, 23); HORNER(4, 3, 1, 24)
	FMUL(0, 0, 4)
	VST1.P [V0.S4], 16(R0)
	SUBS $4, R1; BNE step
	RET

#define FIRST_VECTOR MOVD R0, R5; MOVD R1, R6
#define NEXT_VECTOR(label) ADD $16, R5; SUBS $4, R6; BNE label

TEXT ·addNormNEON(SB), NOSPLIT, $0-96
	MOVD x_base+0(FP), R0
	MOVD x_len+8(FP), R1
	MOVD residual_base+24(FP), R2
	MOVD gain_base+48(FP), R3
	MOVD bias_base+72(FP), R4
	CONSTANTS(constantTable_epsilon); NEXT_CONSTANT(V17)
	VDUP R1, V16.S4
	SCVTF(16, 16)
	ZERO(0); ZERO(1)
	FIRST_VECTOR
mean:
	VLD1 (R5), [V2.S4]
	VLD1.P 16(R2), [V3.S4]
	FADD(2, 2, 3); FADD(0, 0, 2)
	VST1 [V2.S4], (R5)
	NEXT_VECTOR(mean)
	SUM_LANES(0); FDIV(0, 0, 16)
	FIRST_VECTOR
variance:
	VLD1 (R5), [V2.S4]
	FSUB(2, 2, 0); FMLA(1, 2, 2)
	NEXT_VECTOR(variance)
	SUM_LANES(1); FMLA(1, 16, 17); FDIV(1, 16, 1); FSQRT(1, 1)
	FIRST_VECTOR
scale:
	VLD1 (R5), [V2.S4]
	VLD1.P 16(R3), [V3.S4]
	VLD1.P 16(R4), [V4.S4]
	FSUB(2, 2, 0); FMUL(3, 3, 1); FMLA(4, 2, 3)
	VST1 [V4.S4], (R5)
	NEXT_VECTOR(scale)
	RET
