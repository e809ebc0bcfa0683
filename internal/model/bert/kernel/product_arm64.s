#include "go_asm.h"
#include "textflag.h"
#include "neon_arm64.h"

// GROUP multiplies the next group of weights by one lane of each row's levels, which are in V4 to V7.
#define GROUP(lane) \
	VLD1.P 64(R6), [V0.B16, V1.B16, V2.B16, V3.B16]; \
	DOT_ROW(16, 4, lane); DOT_ROW(20, 5, lane); DOT_ROW(24, 6, lane); DOT_ROW(28, 7, lane)

// The strip's scales, sums and biases are in V0 to V11, and the row's grid in V12 and V13.
#define OUTPUT(sums, i) SCVTF(14, sums); FMUL(14, 14, i); COPY(sums, 8+i); FMLA(sums, 14, 12); FMLA(sums, 4+i, 13)
#define OUTPUT_ROW(first) \
	VLD2R.P 8(R3), [V12.S4, V13.S4]; \
	OUTPUT(first, 0); OUTPUT(first+1, 1); OUTPUT(first+2, 2); OUTPUT(first+3, 3)

// PRODUCT is both kernels but for DOT_ROW. A tile is four rows by one strip.
//   R0 out    R1 its stride    R2 levels    R5 their depth    R3 grids    R4 rows left
#define PRODUCT \
	MOVD out_base+0(FP), R0; MOVD stride+24(FP), R1; LSL $2, R1; \
	MOVD levels_base+32(FP), R2; MOVD weights_len+88(FP), R5; LSR $4, R5; \
	MOVD grids_base+56(FP), R3; MOVD grids_len+64(FP), R4; \
tile: \
	MOVD weights_base+80(FP), R6; MOVD R5, R7; \
	ADD R5, R2, R8; ADD R5, R8, R9; ADD R5, R9, R10; \
	ZERO_TILE; \
groups: \
	VLD1.P 16(R2), [V4.B16]; VLD1.P 16(R8), [V5.B16]; VLD1.P 16(R9), [V6.B16]; VLD1.P 16(R10), [V7.B16]; \
	GROUP(0); GROUP(1); GROUP(2); GROUP(3); \
	SUBS $16, R7; BNE groups; \
	MOVD terms_base+104(FP), R6; \
	VLD1.P 64(R6), [V0.S4, V1.S4, V2.S4, V3.S4]; \
	VLD1.P 64(R6), [V4.S4, V5.S4, V6.S4, V7.S4]; \
	VLD1 (R6), [V8.S4, V9.S4, V10.S4, V11.S4]; \
	OUTPUT_ROW(16); OUTPUT_ROW(20); OUTPUT_ROW(24); OUTPUT_ROW(28); \
	STORE_TILE(R0, R1); \
	MOVD R10, R2; \
	SUBS $4, R4; BNE tile; \
	RET

#define DOT_ROW(first, row, lane) \
	SDOT_LANE(first, 0, row, lane); SDOT_LANE(first+1, 1, row, lane); \
	SDOT_LANE(first+2, 2, row, lane); SDOT_LANE(first+3, 3, row, lane)

TEXT ·productSDOT(SB), NOSPLIT, $0-128
	PRODUCT

#undef DOT_ROW
#define DOT(sums, weights) SMULL_8H(9, weights, 8); SMULL2_8H(10, weights, 8); ADDP_8H(9, 9, 10); SADALP(sums, 9)
#define DOT_ROW(first, row, lane) DUP(8, row, lane); DOT(first, 0); DOT(first+1, 1); DOT(first+2, 2); DOT(first+3, 3)

TEXT ·productNEON(SB), NOSPLIT, $0-128
	PRODUCT
