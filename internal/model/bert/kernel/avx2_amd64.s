#include "go_asm.h"
#include "textflag.h"

#define VECTOR 32
#define V0 Y0
#define V1 Y1
#define V2 Y2
#define V3 Y3
#define V4 Y4
#define V5 Y5
#define V6 Y6
#define V7 Y7
#define V8 Y8
#define V9 Y9
#define V10 Y10
#define V11 Y11
#define V12 Y12
#define V13 Y13
#define V14 Y14

#define EXTENT ·extentAVX2
#define ROUND ·roundAVX2
#define MATMUL ·matMulAVX2
#define SOFTMAX ·softmaxAVX2
#define GELU ·geluAVX2
#define ADDNORM ·addNormAVX2

#define FOLD(op, v, y, x) FOLD_256(op, y, x)
#define STORE_BYTES(to) VEXTRACTI128 $1, Y0, X15; VPACKSSDW X15, X0, X0; VPACKUSWB X0, X0, X0; VMOVQ X0, to

#include "float_amd64.h"
#include "product_amd64.h"

#define OUTPUT_ROW(a, b) START_ROW; OUTPUT(a, 0, 0); OUTPUT(b, 1, VECTOR); END_ROW

// PRODUCT is both kernels but for DOT_ROW, which is given its two registers of sums by name and the first by number.
// A tile is four rows by one strip, whose weights are in Y8 and Y9.
#define PRODUCT \
	PRODUCT_ARGUMENTS(4); \
tile: \
	START_TILE; \
	ZERO(Y0); ZERO(Y1); ZERO(Y2); ZERO(Y3); ZERO(Y4); ZERO(Y5); ZERO(Y6); ZERO(Y7); \
	PCALIGN $64; \
group: \
	VMOVDQU (DX), Y8; VMOVDQU 32(DX), Y9; \
	VPBROADCASTD (SI), Y10; DOT_ROW(Y0, Y1, 0); \
	VPBROADCASTD (SI)(R9*1), Y10; DOT_ROW(Y2, Y3, 2); \
	VPBROADCASTD (SI)(R9*2), Y10; DOT_ROW(Y4, Y5, 4); \
	VPBROADCASTD (SI)(R10*1), Y10; DOT_ROW(Y6, Y7, 6); \
	NEXT_GROUP(group); \
	OUTPUT_ROW(Y0, Y1); OUTPUT_ROW(Y2, Y3); OUTPUT_ROW(Y4, Y5); OUTPUT_ROW(Y6, Y7); \
	NEXT_TILE(tile); \
	VZEROUPPER; \
	RET

#define DOT(weights, sums) VPMADDUBSW weights, Y10, Y11; VPMADDWD Y12, Y11, Y11; VPADDD Y11, sums, sums
#define DOT_ROW(a, b, number) DOT(Y8, a); DOT(Y9, b)

TEXT ·productAVX2(SB), NOSPLIT, $0-128
	VPCMPEQW Y12, Y12, Y12
	VPSRLW $15, Y12, Y12 // 16-bit ones
	PRODUCT

// VEX_DOT is VPDPBUSD Y<weights>, Y10, Y<sums> in the AVX-VNNI encoding, which Go's assembler lacks.
#define VEX_DOT(weights, sums) LONG $0x502dc2c4; BYTE $(0xc0 | (sums)<<3 | (weights-8))
#undef DOT_ROW
#define DOT_ROW(a, b, number) VEX_DOT(8, number); VEX_DOT(9, number+1)

TEXT ·productAVXVNNI(SB), NOSPLIT, $0-128
	PRODUCT
