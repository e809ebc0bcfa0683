#include "go_asm.h"
#include "textflag.h"

#define VECTOR 64
#define V0 Z0
#define V1 Z1
#define V2 Z2
#define V3 Z3
#define V4 Z4
#define V5 Z5
#define V6 Z6
#define V7 Z7
#define V8 Z8
#define V9 Z9
#define V10 Z10
#define V11 Z11
#define V12 Z12
#define V13 Z13
#define V14 Z14

#define EXTENT ·extentAVX512
#define ROUND ·roundAVX512
#define MATMUL ·matMulAVX512
#define SOFTMAX ·softmaxAVX512
#define GELU ·geluAVX512
#define ADDNORM ·addNormAVX512

#define FOLD(op, v, y, x) VEXTRACTF64X4 $1, v, Y15; op Y15, y, y; FOLD_256(op, y, x)
#define STORE_BYTES(to) VPMOVUSDB Z0, to

#include "float_amd64.h"
#include "product_amd64.h"

#define CLEAR_ROW(a, b, c, d) ZERO(a); ZERO(b); ZERO(c); ZERO(d)

#define DOT_ROW(from, a, b, c, d) \
	VPBROADCASTD from, Z4; VPDPBUSD Z0, Z4, a; VPDPBUSD Z1, Z4, b; VPDPBUSD Z2, Z4, c; VPDPBUSD Z3, Z4, d

#define OUTPUT_ROW(a, b, c, d) \
	START_ROW; \
	OUTPUT(a, 0, 0); OUTPUT(b, 1, Terms__size); OUTPUT(c, 2, 2*Terms__size); OUTPUT(d, 3, 3*Terms__size); \
	END_ROW

// A tile is four rows by four strips. AX is the size of a strip, and R13 prefetches the weights that follow.
TEXT ·productAVX512(SB), NOSPLIT, $0-128
	PRODUCT_ARGUMENTS(6)
	MOVQ R9, AX
	SHLQ $4, AX
	LEAQ (AX)(AX*2), R14
	MOVQ weights_base+80(FP), R13
	LEAQ (R13)(AX*4), R13
tile:
	START_TILE
	CLEAR_ROW(Z16, Z17, Z18, Z19); CLEAR_ROW(Z20, Z21, Z22, Z23)
	CLEAR_ROW(Z24, Z25, Z26, Z27); CLEAR_ROW(Z28, Z29, Z30, Z31)
	PCALIGN $64
group:
	VMOVDQU32 (DX), Z0; VMOVDQU32 (DX)(AX*1), Z1; VMOVDQU32 (DX)(AX*2), Z2; VMOVDQU32 (DX)(R14*1), Z3
	PREFETCHT1 (R13)
	ADDQ $64, R13
	DOT_ROW((SI), Z16, Z17, Z18, Z19)
	DOT_ROW((SI)(R9*1), Z20, Z21, Z22, Z23)
	DOT_ROW((SI)(R9*2), Z24, Z25, Z26, Z27)
	DOT_ROW((SI)(R10*1), Z28, Z29, Z30, Z31)
	NEXT_GROUP(group)
	OUTPUT_ROW(Z16, Z17, Z18, Z19); OUTPUT_ROW(Z20, Z21, Z22, Z23)
	OUTPUT_ROW(Z24, Z25, Z26, Z27); OUTPUT_ROW(Z28, Z29, Z30, Z31)
	NEXT_TILE(tile)
	VZEROUPPER
	RET
