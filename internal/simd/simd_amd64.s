#include "textflag.h"

// NEXT_ROW stores the sum of Y0's lanes and repeats from label while rows remain.
#define NEXT_ROW(label) \
	VEXTRACTI128 $1, Y0, X1; VPADDD X1, X0, X0; \
	VPSHUFD $0x4e, X0, X1; VPADDD X1, X0, X0; \
	VPSHUFD $0xb1, X0, X1; VPADDD X1, X0, X0; \
	VMOVD X0, (DI); \
	ADDQ $4, DI; ADDQ R8, DX; DECQ BX; JNZ label

// VPDPBUSD takes one side unsigned, so rows are raised by 128 and each sum starts at -128·Σquery.
TEXT ·dotsAVX512(SB), NOSPLIT, $0-80
	MOVQ query_base+0(FP), SI
	MOVQ query_len+8(FP), CX
	MOVQ rows_base+24(FP), DX
	MOVQ stride+48(FP), R8
	MOVQ out_base+56(FP), DI
	MOVQ out_len+64(FP), BX
	MOVL $0x80, AX
	VPBROADCASTB AX, Z4
	VPXOR Y5, Y5, Y5
	VPXOR Y0, Y0, Y0
	XORQ AX, AX
start:
	VPDPBUSD (SI)(AX*1), Y4, Y0
	ADDQ $32, AX; CMPQ AX, CX; JLT start
	VPSUBD Y0, Y5, Y5
	MOVQ CX, R9
	ANDQ $-64, R9
row:
	VMOVDQA Y5, Y0
	XORQ AX, AX
	TESTQ R9, R9; JZ half
whole:
	PREFETCHT0 2048(DX)(AX*1)
	VPXORD (DX)(AX*1), Z4, Z1
	VPDPBUSD (SI)(AX*1), Z1, Z0
	ADDQ $64, AX; CMPQ AX, R9; JLT whole
	VEXTRACTI64X4 $1, Z0, Y1
	VPADDD Y1, Y0, Y0
	CMPQ AX, CX; JEQ store
half:
	VPXOR (DX)(AX*1), Y4, Y1
	VPDPBUSD (SI)(AX*1), Y1, Y0
store:
	NEXT_ROW(row)
	VZEROUPPER
	RET

#define WIDE_DOT(at) \
	VPMOVSXBW at(SI)(AX*1), Y1; VPMOVSXBW at(DX)(AX*1), Y2; VPMADDWD Y1, Y2, Y1; VPADDD Y1, Y0, Y0

TEXT ·dotsAVX2(SB), NOSPLIT, $0-80
	MOVQ query_base+0(FP), SI
	MOVQ query_len+8(FP), CX
	MOVQ rows_base+24(FP), DX
	MOVQ stride+48(FP), R8
	MOVQ out_base+56(FP), DI
	MOVQ out_len+64(FP), BX
row:
	VPXOR Y0, Y0, Y0
	XORQ AX, AX
step:
	WIDE_DOT(0); WIDE_DOT(16)
	ADDQ $32, AX; CMPQ AX, CX; JLT step
	NEXT_ROW(row)
	VZEROUPPER
	RET
